#pragma once

#include "lambent/image.h"

namespace lambent {

// The sky without the sun's disc, and plain ground under it, for a sun that gives 1 lux where it arrives.
HdrImage paint_atmosphere(const Vec3& to_sun, float haze);

}  // namespace lambent
