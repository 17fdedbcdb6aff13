// Light in a word: nine bits for each channel, and an exponent that they share (VK_FORMAT_E5B9G9R9_UFLOAT_PACK32).
#pragma once

#include <algorithm>
#include <bit>

#include "lambent/image.h"

namespace lambent {

using PackedImage = Pixels<std::uint32_t>;

inline constexpr float rgb9e5_max = 65408.0f;

inline float power_of_two(int exponent) {
    return std::bit_cast<float>((exponent + 127) << 23);
}

inline std::uint32_t pack_rgb9e5(const Vec3& color) {
    // The nudge carries into the exponent where the mantissa would round up to 512.
    const int largest = std::bit_cast<int>(std::max({color.r, color.g, color.b})) + (1 << 14);
    const int exponent = std::max((largest >> 23) - 127 + 16, 0);
    const glm::uvec3 mantissa(color * power_of_two(24 - exponent) + 0.5f);
    return mantissa.r | mantissa.g << 9 | mantissa.b << 18 | static_cast<std::uint32_t>(exponent) << 27;
}

inline Vec3 unpack_rgb9e5(std::uint32_t texel) {
    return Vec3(texel & 511, texel >> 9 & 511, texel >> 18 & 511) * power_of_two(static_cast<int>(texel >> 27) - 24);
}

}  // namespace lambent
