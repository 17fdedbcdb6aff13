#pragma once

#include "assets/images/ktx2/container.h"
#include "assets/images/texels/texel_format.h"

namespace lambent::ktx2 {

// The first image of a file that has Zstandard, zlib or no supercompression. Later images are not inflated.
Image decode_first_image(const Container& container, const TexelFormat& format);

}  // namespace lambent::ktx2
