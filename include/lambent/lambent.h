// The API of the library lambent::lambent, but for vulkan.h. That of lambent::runtime starts at game.h.
#pragma once

#include "lambent/benchmark.h"
#include "lambent/error.h"
#include "lambent/file_watcher.h"
#include "lambent/gameplay.h"
#include "lambent/observer.h"
#include "lambent/renderer.h"
#include "lambent/root_folder.h"
#include "lambent/scene.h"
#include "lambent/scene_2d.h"
#include "lambent/ui.h"
#include "lambent/video.h"
