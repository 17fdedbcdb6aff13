#pragma once

#include <bit>
#include <span>

#include "lambent/image.h"

namespace lambent {

inline std::uint32_t count_mipmaps(Size size) {
    return std::bit_width(std::max(size.width, size.height));
}

// What an image's numbers mean, which decides how they are averaged.
struct TexelMeaning {
    bool is_srgb = false;  // colours are averaged as light
    // Alpha is coverage, so the colour of a clear texel counts for nothing, and is replaced by its neighbours'.
    bool is_coverage = false;
    // Above 0, a texel covers fully from this alpha on, and else not at all. A smaller level then holds the share of
    // its texels that do: linearly from 0 up to this alpha for half of them, and on to 255 for all.
    std::uint8_t cutoff = 0;

    auto operator<=>(const TexelMeaning&) const = default;
};

// Writes the image, and after it each smaller level down to one pixel.
void write_mipmaps(const Image& image, const TexelMeaning& meaning, std::span<Rgba8> levels);

// Each texel of the result is the mean of the bytes that it covers, or else the nearest.
Image resized(const Image& image, Size size);

}  // namespace lambent
