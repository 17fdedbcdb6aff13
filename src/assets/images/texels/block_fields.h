// What the block formats share: bit fields, partitions, and interpolation between endpoints.
#pragma once

#include <array>
#include <bit>
#include <cstring>

#include "lambent/image.h"

namespace lambent {

static_assert(std::endian::native == std::endian::little);

// Takes a block's fields in turn, from its lowest bit.
template <class Word = __uint128_t>
class BlockBits {
public:
    explicit BlockBits(const std::uint8_t* block) { std::memcpy(&rest_, block, sizeof(rest_)); }

    void skip(int count) { rest_ >>= count; }
    // Fewer than 32 bits.
    std::uint32_t take(int count) {
        const std::uint32_t field = static_cast<std::uint32_t>(rest_) & ((1u << count) - 1);
        skip(count);
        return field;
    }

private:
    Word rest_;
};

// Scales a field to more bits by repeating it, so that all ones stay all ones.
constexpr std::uint32_t replicate_bits(std::uint32_t field, int from, int to = 8) {
    std::uint32_t wide = field << (to - from);
    for (int filled = from; filled < to; filled *= 2) wide |= wide >> filled;
    return wide;
}

// Which pair of endpoints each texel uses. Each subset has an anchor texel, whose weight is stored one bit short.
struct Partition {
    // A letter for each texel, row by row: a, b or c for its subset, in capitals if it is the anchor.
    consteval Partition(const char* letters) {
        for (int texel = 0; texel < 16; ++texel) {
            const bool anchors = letters[texel] < 'a';
            subsets_ |= static_cast<std::uint32_t>(letters[texel] - (anchors ? 'A' : 'a')) << 2 * texel;
            anchors_ |= std::uint32_t{anchors} << texel;
        }
    }

    std::uint32_t subset_of(int texel) const { return subsets_ >> 2 * texel & 3; }
    bool is_anchor(int texel) const { return anchors_ >> texel & 1; }

private:
    std::uint32_t subsets_ = 0;
    std::uint32_t anchors_ = 0;
};

inline constexpr Partition one_subset = "Aaaaaaaaaaaaaaaa";

// A colour with 16 bits for each of R, B, G and A, so that one multiplication weights all four.
using WideColor = std::uint64_t;
inline constexpr WideColor each_channel = 0x0001'0001'0001'0001;

inline WideColor widen(Rgba8 color) {
    return color.r | WideColor{color.b} << 16 | WideColor{color.g} << 32 | WideColor{color.a} << 48;
}

// Keeps the low byte of each channel.
inline Rgba8 narrow(WideColor color) {
    color &= 0xFF * each_channel;
    return std::bit_cast<Rgba8>(static_cast<std::uint32_t>(color | color >> 24));
}

// 64 times the colour that is weight / 64 of the way from low to high.
inline WideColor weighted_sum(WideColor low, WideColor high, std::uint32_t weight) {
    return low * (64 - weight) + high * weight;
}

}  // namespace lambent
