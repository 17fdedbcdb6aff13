#pragma once

#include "lambent/settings.h"

namespace lambent {

// The panorama that lights a scene which brings no light of its own.
HdrImage paint_studio(Studio studio);

}  // namespace lambent
