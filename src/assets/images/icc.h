#pragma once

#include "core/files.h"
#include "lambent/image.h"

namespace lambent {

// An ICC profile with sRGB's primaries, and its curve or a pure power of 2.2, for the formats that have no other way to
// say so.
Bytes icc_profile(Encoding encoding);

}  // namespace lambent
