#pragma once

#include "core/files.h"

namespace lambent {

// An ICC profile with sRGB's primaries and a pure power of 2.2, for the formats that have no other way to say so.
Bytes gamma22_profile();

}  // namespace lambent
