// How far apart two pictures of one size are.
#pragma once

#include "lambent/image.h"

namespace lambent::test {

// The pixels that differ by more than rounding in any channel.
std::size_t differing_pixels(const Image& a, const Image& b);
// The mean CIE76 colour difference, with both pictures laid over black. About 2.3 is just noticeable.
double mean_delta_e(const Image& a, const Image& b);

}  // namespace lambent::test
