// All of Lambent's API.
#pragma once

#include "lambent/benchmark.h"
#include "lambent/error.h"
#include "lambent/file_watcher.h"
#include "lambent/flat.h"
#include "lambent/gameplay.h"
#include "lambent/renderer.h"
#include "lambent/root_folder.h"
#include "lambent/scene.h"
#include "lambent/ui.h"
#include "lambent/video.h"
