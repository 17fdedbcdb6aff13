// UASTC LDR 4x4: a subset of ASTC in a simpler layout. Each mode is compiled apart, so that its shifts are constants.
#include <span>
#include <utility>

#include "assets/images/texels/block_fields.h"
#include "assets/images/texels/blocks.h"

namespace lambent {
namespace {

constexpr Partition astc_two_subsets[30] = {
    "AaBbaabbaabbaabb", "AaaBaaabaaabaaab", "BAaabaaabaaabaaa", "AaaBaabbaabbabbb", "BbbbbbbAbbbabbaa",
    "AaBbabbbabbbbbbb", "BbbAbbaabaaaaaaa", "BbbbbbbAbbaabaaa", "AaaaaaaaaaaBaabb", "BbAabaaaaaaaaaaa",
    "AaaaaaaBabbbbbbb", "BbbbbbbbbbbAbaaa", "BbbAbaaaaaaaaaaa", "BbbbbbbbAaaaaaaa", "AaaaBbbbbbbbbbbb",
    "BbbbbbbbbbbbAaaa", "BAaabbbabbbbbbbb", "BbbbbbbbAbbbaaab", "ABbbaabbaaabaaaa", "AaBbaaabaaaaaaaa",
    "AaaaBaaabbaabbba", "BbbbbbbbAbbbaabb", "BAaabbaabbaabbba", "AaBbaaabaaabaaaa", "BbbbAbbbabbbaabb",
    "ABbaabbaabbaabba", "BbbbAaaaaaaabbbb", "BAbababababababa", "BbbbAaaabbbbaaaa", "BAabaabbabbabbaa",
};

constexpr Partition astc_three_subsets[11] = {
    "AaaaaaaaBbCcbbcc", "BbbbbbbbAaaaCccc", "BbbbAaaaaaaaCccc", "BbbbCcccAaaaaaaa",
    "BbCAbbcabbcabbca", "ABbCabbcabbcabbc", "ACBbacbbacbbacbb", "CAaacaaacBbbcbbb",
    "CABccabccabccabc", "BbbbAaaaCcccbbbb", "AaCcaaBbaabbaacc",
};

constexpr Partition mode_7_subsets[19] = {
    "AaaaBbbbaaaaaaaa", "AaBaaabaaabaaaba", "BbAabbaabaaaaaaa", "AaaaaaaBaabbaabb", "BbbbbbbbAaaabbbb",
    "ABaaabaaabaaabaa", "AaaBaabbbbbbbbbb", "ABbbaabbaabbaabb", "BbAaaaaaaabbbbaa", "ABbbabbbaaaaaaaa",
    "AaaaaaaaBbbabbba", "BbAaaaaaaaaabbaa", "ABbbaabbaaaaaaaa", "AaaaaaaBbbbbbbbb", "BbbbbbbbbbbbAbba",
    "BbAabbaabbaabaaa", "BbbbbbbbbAaabaaa", "AaBbabbabbaabaaa", "BbbbAbbbaaaaaaaa",
};

struct UastcMode {
    std::uint32_t code;  // the block's first bits
    int code_bits;
    int hint_bits;  // for transcoding to BC1 and ETC, so of no use here
    int channels;   // 2 is luminance and alpha
    int subsets;
    int planes;  // with 2, one channel has weights of its own
    int radix;   // an endpoint's value is a digit of this base (a trit, a quint or none) and some bits
    int endpoint_bits;
    int weight_bits;
};

constexpr std::size_t solid_mode = 8;
constexpr UastcMode uastc_modes[] = {
    {0x01, 4, 15, 3, 1, 1, 3, 6, 4},  // 0
    {0x35, 6, 15, 3, 1, 1, 1, 8, 2},  // 1
    {0x1D, 5, 15, 3, 2, 1, 1, 4, 3},  // 2
    {0x03, 5, 15, 3, 3, 1, 3, 2, 2},  // 3
    {0x13, 5, 15, 3, 2, 1, 5, 3, 2},  // 4
    {0x0B, 5, 15, 3, 1, 1, 1, 8, 3},  // 5
    {0x1B, 5, 15, 3, 1, 2, 5, 5, 2},  // 6
    {0x07, 5, 15, 3, 2, 1, 5, 3, 2},  // 7
    {0x17, 5, 0, 4, 0, 0, 1, 8, 0},   // 8
    {0x0F, 5, 23, 4, 2, 1, 1, 4, 2},  // 9
    {0x02, 3, 17, 4, 1, 1, 3, 4, 4},  // 10
    {0x00, 2, 17, 4, 1, 2, 3, 4, 2},  // 11
    {0x06, 3, 17, 4, 1, 1, 3, 6, 3},  // 12
    {0x1F, 5, 23, 4, 1, 2, 1, 8, 1},  // 13
    {0x0D, 5, 23, 4, 1, 1, 1, 8, 2},  // 14
    {0x05, 7, 23, 2, 1, 1, 1, 8, 4},  // 15
    {0x15, 6, 23, 2, 2, 1, 1, 8, 2},  // 16
    {0x25, 6, 23, 2, 1, 2, 1, 8, 2},  // 17
    {0x09, 4, 15, 3, 1, 1, 1, 5, 5},  // 18
};

// ASTC's endpoint unquantization, for the ranges that UASTC has. The lowest bit mirrors the value about the middle.
constexpr std::uint8_t unquantize(int radix, int depth, std::uint32_t digit, std::uint32_t field) {
    if (radix == 1) return replicate_bits(field, depth);
    const std::uint32_t upper = field >> 1;
    std::uint32_t nine_bits = 0;
    switch (radix << depth) {
        case 12: nine_bits = digit * 93 + upper * 0b1'0001'0110; break;
        case 40: nine_bits = digit * 26 + (upper << 7 | upper << 1 | upper >> 1); break;
        case 48: nine_bits = digit * 22 + (upper << 6 | upper); break;
        case 160: nine_bits = digit * 6 + (upper << 5 | upper >> 3); break;
        case 192: nine_bits = digit * 5 + (upper << 4 | upper >> 4); break;
        default: std::unreachable();
    }
    return field & 1 ? 255 - (nine_bits >> 2) : nine_bits >> 2;
}

// Low and high for each subset. All the digits come first, packed five trits or three quints to a field.
template <UastcMode mode>
std::array<WideColor, 2uz * mode.subsets> read_endpoints(BlockBits<>& bits) {
    static constexpr auto unquantized = [] {
        std::array<std::uint8_t, (mode.radix << mode.endpoint_bits)> table{};
        for (std::uint32_t i = 0; i < table.size(); ++i)
            table[i] =
                unquantize(mode.radix, mode.endpoint_bits, i >> mode.endpoint_bits, i % (1 << mode.endpoint_bits));
        return table;
    }();
    constexpr int count = 2 * mode.channels * mode.subsets;
    std::array<std::uint8_t, count> values{};
    if constexpr (mode.radix > 1) {
        constexpr int group = mode.radix == 3 ? 5 : 3;
        constexpr int group_bits = mode.radix == 3 ? 8 : 7;
        std::uint32_t digits = 0;
#pragma GCC unroll 18
        for (int i = 0; i < count; ++i, digits /= mode.radix) {
            // The last field has only as many bits as its digits need.
            if (i % group == 0) digits = bits.take((std::min(group, count - i) * group_bits + group - 1) / group);
            values[i] = digits % mode.radix;
        }
    }
#pragma GCC unroll 18
    for (int i = 0; i < count; ++i)
        values[i] = unquantized[values[i] << mode.endpoint_bits | bits.take(mode.endpoint_bits)];

    std::array<WideColor, 2uz * mode.subsets> endpoints;
    for (int i = 0; i < 2 * mode.subsets; ++i) {
        const auto value = [&](int channel) { return values[(i / 2 * mode.channels + channel) * 2 + i % 2]; };
        if constexpr (mode.channels == 2) {
            endpoints[i] = widen({value(0), value(0), value(0), value(1)});
        } else {
            endpoints[i] = widen({value(0), value(1), value(2), mode.channels == 4 ? value(3) : 255});
        }
    }
    return endpoints;
}

// In 64ths.
template <int depth>
constexpr auto astc_weights = [] {
    std::array<std::uint8_t, 1 << depth> table{};
    for (std::uint32_t i = 0; i < table.size(); ++i) {
        const std::uint32_t weight = replicate_bits(i, depth, 6);
        table[i] = weight + (weight > 32);
    }
    return table;
}();

// ASTC interpolates endpoints of 16 bits and keeps the top 8: (257 * sum + 32) >> 14, here with no channel overflowing.
Rgba8 color_of(WideColor sum) {
    return narrow((sum + ((sum + 32 * each_channel) >> 8 & 0xFF * each_channel)) >> 6);
}

BlockTexels solid(Rgba8 color) {
    BlockTexels texels;
    texels.fill(color);
    return texels;
}

// The specification gives magenta to the reserved mode, and to partitions past the end of their table.
BlockTexels decode_invalid(const std::uint8_t* /*block*/) {
    return solid({255, 0, 255, 255});
}

template <std::size_t number>
BlockTexels decode_mode(const std::uint8_t* block) {
    static constexpr UastcMode mode = uastc_modes[number];
    BlockBits<> bits(block);
    bits.skip(mode.code_bits + mode.hint_bits);
    Partition partition = one_subset;
    if constexpr (mode.subsets > 1) {
        using Table = std::span<const Partition>;
        constexpr Table table = number == 7         ? mode_7_subsets
                                : mode.subsets == 3 ? astc_three_subsets
                                                    : Table(astc_two_subsets);
        const std::uint32_t pattern = bits.take(std::bit_width(table.size()));
        if (pattern >= table.size()) return decode_invalid(block);
        partition = table[pattern];
    }
    WideColor second_plane = 0;
    if constexpr (mode.planes == 2) {
        const std::uint32_t channel = mode.channels == 2 ? 3 : bits.take(2);
        second_plane = widen(std::bit_cast<Rgba8>(1u << 8 * channel)) * 0xFFFF;
    }
    const std::array endpoints = read_endpoints<mode>(bits);

    BlockTexels texels;
#pragma GCC unroll 16
    for (int i = 0; i < 16; ++i) {
        const WideColor* const pair = &endpoints[2 * partition.subset_of(i)];
        const int depth = mode.weight_bits - partition.is_anchor(i);
        WideColor sum = weighted_sum(pair[0], pair[1], astc_weights<mode.weight_bits>[bits.take(depth)]);
        if constexpr (mode.planes == 2) {
            const WideColor other = weighted_sum(pair[0], pair[1], astc_weights<mode.weight_bits>[bits.take(depth)]);
            sum = (sum & ~second_plane) | (other & second_plane);
        }
        texels[i] = color_of(sum);
    }
    return texels;
}

template <>
BlockTexels decode_mode<solid_mode>(const std::uint8_t* block) {
    BlockBits<> bits(block);
    bits.skip(uastc_modes[solid_mode].code_bits);
    return solid({bits.take(8), bits.take(8), bits.take(8), bits.take(8)});
}

// By a block's first 7 bits.
constexpr auto decoders = []<std::size_t... number>(std::index_sequence<number...>) {
    const std::array of_mode{decode_mode<number>...};
    std::array<BlockTexels (*)(const std::uint8_t*), 128> table{};
    table.fill(decode_invalid);
    for (std::size_t i = 0; i < of_mode.size(); ++i) {
        for (std::size_t code = uastc_modes[i].code; code < table.size(); code += 1 << uastc_modes[i].code_bits)
            table[code] = of_mode[i];
    }
    return table;
}(std::make_index_sequence<std::size(uastc_modes)>());

}  // namespace

BlockTexels decode_uastc(const std::uint8_t* block) {
    return decoders[block[0] % decoders.size()](block);
}

}  // namespace lambent
