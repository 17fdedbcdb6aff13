#pragma once

#include <bit>
#include <span>

#include "lambent/image.h"

namespace lambent {

inline std::uint32_t count_mipmaps(Size size) {
    return std::bit_width(std::max(size.width, size.height));
}

// Writes the image, and after it each smaller level down to one pixel. sRGB colours are averaged as light.
void write_mipmaps(const Image& image, bool is_srgb, std::span<Rgba8> levels);

}  // namespace lambent
