// S3TC and RGTC, which are made of two kinds of 8-byte block: one for colour and one for a single channel.
#include <algorithm>

#include "assets/images/texels/block_fields.h"
#include "assets/images/texels/blocks.h"

namespace lambent {
namespace {

constexpr Rgba8 opaque_black(0, 0, 0, 255);

glm::ivec3 from_565(std::uint32_t color) {
    return {replicate_bits(color >> 11, 5), replicate_bits(color >> 5 & 63, 6), replicate_bits(color & 31, 5)};
}

// In BC1 alone, endpoints in rising order give up one of the four colours for transparent black.
BlockTexels decode_colors(const std::uint8_t* block, bool may_be_transparent) {
    BlockBits<std::uint64_t> bits(block);
    const std::uint32_t first = bits.take(16);
    const std::uint32_t second = bits.take(16);
    const glm::ivec3 a = from_565(first);
    const glm::ivec3 b = from_565(second);
    const bool has_three = may_be_transparent && first <= second;
    const std::array palette{Rgba8(a, 255), Rgba8(b, 255),
                             Rgba8(has_three ? (a + b + 1) / 2 : (2 * a + b + 1) / 3, 255),
                             has_three ? Rgba8(0) : Rgba8((a + 2 * b + 1) / 3, 255)};
    BlockTexels texels;
    for (Rgba8& texel : texels) texel = palette[bits.take(2)];
    return texels;
}

BlockTexels with_channel(BlockTexels texels, int channel, const std::uint8_t* block, bool is_signed = false) {
    const auto stored = [&](int end) {
        return is_signed ? int{static_cast<std::int8_t>(block[end])} : int{block[end]};
    };
    // Both -128 and -127 mean -1, so signed endpoints span 254 steps.
    const int range = is_signed ? 254 : 255;
    const int a = is_signed ? std::max(stored(0) + 127, 0) : stored(0);
    const int b = is_signed ? std::max(stored(1) + 127, 0) : stored(1);
    const int steps = stored(0) > stored(1) ? 7 : 5;
    const auto at_step = [&](int step) {
        return ((a * (steps - step) + b * step) * 255 + steps * range / 2) / (steps * range);
    };
    std::array palette{at_step(0), at_step(steps), 0, 0, 0, 0, 0, 255};
    for (int step = 1; step < steps; ++step) palette[step + 1] = at_step(step);

    BlockBits<std::uint64_t> bits(block);
    bits.skip(16);
    for (Rgba8& texel : texels) texel[channel] = palette[bits.take(3)];
    return texels;
}

BlockTexels decode_channels(const std::uint8_t* block, int count, bool is_signed) {
    BlockTexels texels;
    texels.fill(opaque_black);
    for (int channel = 0; channel < count; ++channel)
        texels = with_channel(texels, channel, block + 8 * channel, is_signed);
    return texels;
}

}  // namespace

BlockTexels decode_bc1(const std::uint8_t* block) {
    return decode_colors(block, /*may_be_transparent=*/true);
}

BlockTexels decode_bc2(const std::uint8_t* block) {
    BlockTexels texels = decode_colors(block + 8, /*may_be_transparent=*/false);
    BlockBits<std::uint64_t> alphas(block);
    for (Rgba8& texel : texels) texel.a = replicate_bits(alphas.take(4), 4);
    return texels;
}

BlockTexels decode_bc3(const std::uint8_t* block) {
    return with_channel(decode_colors(block + 8, /*may_be_transparent=*/false), 3, block);
}

BlockTexels decode_bc4(const std::uint8_t* block) {
    return decode_channels(block, 1, /*is_signed=*/false);
}

BlockTexels decode_signed_bc4(const std::uint8_t* block) {
    return decode_channels(block, 1, /*is_signed=*/true);
}

BlockTexels decode_bc5(const std::uint8_t* block) {
    return decode_channels(block, 2, /*is_signed=*/false);
}

BlockTexels decode_signed_bc5(const std::uint8_t* block) {
    return decode_channels(block, 2, /*is_signed=*/true);
}

}  // namespace lambent
