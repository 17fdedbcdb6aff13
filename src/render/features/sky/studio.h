#pragma once

#include "lambent/image.h"

namespace lambent {

// The panorama that lights a scene which brings no light of its own.
const Asset<HdrImage>& studio_sky();

}  // namespace lambent
