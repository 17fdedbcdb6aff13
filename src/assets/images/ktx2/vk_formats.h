#pragma once

#include "assets/images/texels/texel_format.h"

namespace lambent::ktx2 {

// Throws, with the format's name, for one that is not read.
TexelFormat texel_format_of(std::uint32_t vk_format);

}  // namespace lambent::ktx2
