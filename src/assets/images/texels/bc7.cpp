#include <span>
#include <utility>

#include "assets/images/texels/block_fields.h"
#include "assets/images/texels/blocks.h"

namespace lambent {
namespace {

constexpr Partition two_subsets[64] = {
    "AabbaabbaabbaabB", "AaabaaabaaabaaaB", "AbbbabbbabbbabbB", "AaabaabbaabbabbB", "AaaaaaabaaabaabB",
    "AabbabbbabbbbbbB", "AaabaabbabbbbbbB", "AaaaaaabaabbabbB", "AaaaaaaaaaabaabB", "AabbabbbbbbbbbbB",
    "AaaaaaababbbbbbB", "AaaaaaaaaaababbB", "AaababbbbbbbbbbB", "AaaaaaaabbbbbbbB", "AaaabbbbbbbbbbbB",
    "AaaaaaaaaaaabbbB", "AaaabaaabbbabbbB", "AbBbaaabaaaaaaaa", "AaaaaaaaBaaabbba", "AbBbaabbaaabaaaa",
    "AaBbaaabaaaaaaaa", "AaaabaaaBbaabbba", "AaaaaaaaBaaabbaa", "AbbbaabbaabbaaaB", "AaBbaaabaaabaaaa",
    "AaaabaaaBaaabbaa", "AbBaabbaabbaabba", "AaBbabbaabbabbaa", "AaababbbBbbabaaa", "AaaabbbbBbbbaaaa",
    "AbBbaaabbaaabbba", "AaBbbaabbaabbbaa", "AbababababababaB", "AaaabbbbaaaabbbB", "AbabbaBaababbaba",
    "AabbaabbBbaabbaa", "AaBbbbaaaabbbbaa", "AbabababBabababa", "AbbabaababbabaaB", "AbabbabababaabaB",
    "AbBbaabbbbaabbba", "AaabaabbBbaabaaa", "AaBbaabaabaabbaa", "AaBbbabbbbabbbaa", "AbBabaabbaababba",
    "AabbbbaabbaaaabB", "AbbaabbabaabbaaB", "AaaaabBaabbaaaaa", "AbaabbBaabaaaaaa", "AaBaabbbaabaaaaa",
    "AaaaaaBaabbbaaba", "AaaaabaaBbbaabaa", "AbbabbaabaabaabB", "AabbabbabbaabaaB", "AbBaaabbbaabbbaa",
    "AaBbbaabbbaaabba", "AbbabbaabbaabaaB", "AbbaaabbaabbbaaB", "AbbbbbbabaaaaaaB", "AaabbaaabbbaabbB",
    "AaaabbbbaabbaabB", "AaBbaabbbbbbaaaa", "AaBaaababbbabbba", "AbaaabaaabbbabbB",
};

constexpr Partition three_subsets[64] = {
    "AabBaabbaccbcccC", "AaaBaabbCcbbcccb", "AaaacaabCcbbccbB", "AccCaaccaabbabbB", "AaaaaaaaBbccbbcC",
    "AabBaabbaaccaacC", "AacCaaccbbbbbbbB", "AabbaabbCcbbccbB", "AaaaaaaaBbbbcccC", "AaaabbbbBbbbcccC",
    "AaaabbBbcccccccC", "AabcaaBcaabcaabC", "AbbcabBcabbcabbC", "AbccaBccabccabcC", "AabBabbcbbccbccC",
    "AabBcaabCcaaccca", "AaaBaabbabbcbbcC", "AbbBaabbCaabccaa", "AaaabbccBbccbbcC", "AacCaaccaaccbbbB",
    "AbbBabbbacccaccC", "AaaBaaabCccbcccb", "AaaaaaBbabccabcC", "AaaabbaaCcBaccba", "AbcCaBccaabbaaaa",
    "AabcaabcBbcccccC", "AbbabcCbBccbabba", "AaaaabBabcCbbccb", "AaccbbacBbacaacC", "AbbaaBbacaaccccC",
    "AabbabccabCcaabB", "AaaacaaaCcbbcccB", "AaaaaaacBbccbccC", "AccCaaccaabcaabB", "AabBaabcaaccaccC",
    "AbcaaBcaabCaabca", "AaaabbBbccCcaaaa", "AbcabcabCaBcabca", "AbcacabcBCababca", "AabbccaabbCcaabB",
    "AabbbbCcccaaaabB", "AbaBababcccccccC", "AaaaaaaaCbcbcbcB", "AaccbBccaaccbbcC", "AacCaabbaaccaabB",
    "AccabcCbaccabccB", "AbabccCcccccabaB", "AaaacbcbCbcbcbcB", "AbaBababababcccC", "AccCabbbacccabbB",
    "AaacbBbcaaacbbbC", "AaaacBbccbbccbbC", "AcccaBbbabbbaccC", "AaacbbbcBbbcaaaC", "AbbaaBbaabbacccC",
    "AaaaaaaacbBccbbC", "AbbaaBbacccccccC", "AaccaabbaaBbaacC", "AaccbbccBbccaacC", "AaaaaaaaaaaacBbC",
    "AaaCaaabaaacaaaB", "AcccbcccacccBccC", "AbaBcccccccccccC", "AbbBcabbCcabccca",
};

// A P-bit is one more low bit, which all channels of an endpoint share.
enum class PBits { none, per_endpoint, per_subset };

struct Mode {
    int subsets;
    int partition_bits;
    int color_bits;
    int alpha_bits;
    PBits p_bits;
    int index_bits;
    int second_index_bits;  // if there are any, one channel is interpolated apart from the others
};

constexpr Mode modes[] = {
    {3, 4, 4, 0, PBits::per_endpoint, 3, 0}, {2, 6, 6, 0, PBits::per_subset, 3, 0},   {3, 6, 5, 0, PBits::none, 2, 0},
    {2, 6, 7, 0, PBits::per_endpoint, 2, 0}, {1, 0, 5, 6, PBits::none, 2, 3},         {1, 0, 7, 8, PBits::none, 2, 2},
    {1, 0, 7, 7, PBits::per_endpoint, 4, 0}, {2, 6, 5, 5, PBits::per_endpoint, 2, 0},
};

// Low and high for each subset.
std::array<WideColor, 6> read_endpoints(BlockBits<>& bits, const Mode& mode) {
    const int count = 2 * mode.subsets;
    const glm::ivec4 depths(glm::ivec3(mode.color_bits), mode.alpha_bits);
    std::array<Rgba8, 6> colors{};
    for (int channel = 0; channel < 4; ++channel) {
        for (Rgba8& color : std::span(colors).first(count)) color[channel] = bits.take(depths[channel]);
    }
    const int extra = mode.p_bits != PBits::none;
    std::array<WideColor, 6> endpoints{};
    std::uint32_t p_bit = 0;
    for (int i = 0; i < count; ++i) {
        if (mode.p_bits == PBits::per_endpoint || i % 2 == 0) p_bit = bits.take(extra);
        for (int channel = 0; channel < 4; ++channel) {
            const int depth = depths[channel];
            colors[i][channel] = depth ? replicate_bits(colors[i][channel] << extra | p_bit, depth + extra) : 255;
        }
        endpoints[i] = widen(colors[i]);
    }
    return endpoints;
}

// In 64ths.
std::array<std::uint8_t, 16> read_weights(BlockBits<>& bits, int depth, const Partition& partition) {
    static constexpr std::uint8_t of_index[3][16] = {
        {0, 21, 43, 64}, {0, 9, 18, 27, 37, 46, 55, 64}, {0, 4, 9, 13, 17, 21, 26, 30, 34, 38, 43, 47, 51, 55, 60, 64}};
    std::array<std::uint8_t, 16> weights;
    for (int i = 0; i < 16; ++i) weights[i] = of_index[depth - 2][bits.take(depth - partition.is_anchor(i))];
    return weights;
}

}  // namespace

BlockTexels decode_bc7(const std::uint8_t* block) {
    if (block[0] == 0) return {};  // a reserved mode, which is transparent black
    const int number = std::countr_zero(block[0]);
    const Mode& mode = modes[number];
    BlockBits<> bits(block);
    bits.skip(number + 1);
    const std::uint32_t pattern = bits.take(mode.partition_bits);
    const Partition& partition = mode.subsets == 1   ? one_subset
                                 : mode.subsets == 2 ? two_subsets[pattern]
                                                     : three_subsets[pattern];
    const int rotation = mode.second_index_bits ? bits.take(2) : 0;
    const bool swaps_indices = number == 4 && bits.take(1);
    const std::array endpoints = read_endpoints(bits, mode);
    std::array color_weights = read_weights(bits, mode.index_bits, partition);
    std::array alpha_weights =
        mode.second_index_bits ? read_weights(bits, mode.second_index_bits, partition) : color_weights;
    if (swaps_indices) std::swap(color_weights, alpha_weights);

    BlockTexels texels;
    for (int i = 0; i < 16; ++i) {
        const WideColor* const pair = &endpoints[2 * partition.subset_of(i)];
        const auto color_at = [&](std::uint32_t weight) {
            return narrow((weighted_sum(pair[0], pair[1], weight) + 32 * each_channel) >> 6);
        };
        texels[i] = color_at(color_weights[i]);
        texels[i].a = color_at(alpha_weights[i]).a;
        if (rotation) std::swap(texels[i].a, texels[i][rotation - 1]);
    }
    return texels;
}

}  // namespace lambent
