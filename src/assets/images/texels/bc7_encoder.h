#pragma once

#include <span>

#include "lambent/image.h"

namespace lambent {

// Writes 16 bytes for each 4x4 texels, row after row. Returns the root mean square error, in steps of 1/255.
double encode_bc7(std::span<const Rgba8> texels, Size size, std::span<std::uint8_t> blocks);

}  // namespace lambent
