// Single blocks, with values worked out from the Khronos Data Format Specification.
#include <algorithm>
#include <random>

#include "assets/images/texels/blocks.h"
#include "support/checks.h"
#include "support/texture_specimens.h"

namespace lambent::test {
namespace {

constexpr std::uint32_t red_565 = 0xF800;
constexpr std::uint32_t blue_565 = 0x001F;

// The first four texels have the indices 0 to 3.
BitWriter& put_colors(BitWriter& bits, std::uint32_t first, std::uint32_t second) {
    return bits.put(first, 16).put(second, 16).put(0b11'10'01'00, 32);
}

// The first eight texels have the indices 0 to 7.
BitWriter& put_channel(BitWriter& bits, int first, int second) {
    return bits.put(first, 8).put(second, 8).put(076543210, 48);
}

std::vector<int> first_eight(const BlockTexels& texels, int channel) {
    std::vector<int> values(8);
    for (int i = 0; i < 8; ++i) values[i] = texels[i][channel];
    return values;
}

TEST(Bc1, TheOrderOfTheEndpointsChoosesFourColoursOrThreeAndAHole) {
    BitWriter falling;
    const BlockTexels four = decode_bc1(put_colors(falling, red_565, blue_565).bytes.data());
    EXPECT_EQ(four[0], Rgba8(255, 0, 0, 255));
    EXPECT_EQ(four[1], Rgba8(0, 0, 255, 255));
    EXPECT_EQ(four[2], Rgba8(170, 0, 85, 255));
    EXPECT_EQ(four[3], Rgba8(85, 0, 170, 255));
    BitWriter rising;
    const BlockTexels three = decode_bc1(put_colors(rising, blue_565, red_565).bytes.data());
    EXPECT_EQ(three[2], Rgba8(128, 0, 128, 255));
    EXPECT_EQ(three[3], Rgba8(0));
}

TEST(Bc2AndBc3, HaveAlphaOfTheirOwnAndAlwaysFourColours) {
    BitWriter two;
    const BlockTexels bc2 = decode_bc2(put_colors(two.put(0x7654'3210, 64), blue_565, red_565).bytes.data());
    EXPECT_EQ(first_eight(bc2, 3), (std::vector{0, 17, 34, 51, 68, 85, 102, 119}));
    EXPECT_EQ(bc2[3], Rgba8(170, 0, 85, 51));
    BitWriter three;
    const BlockTexels bc3 = decode_bc3(put_colors(put_channel(three, 70, 0), blue_565, red_565).bytes.data());
    EXPECT_EQ(bc3[3], Rgba8(170, 0, 85, 50));
}

TEST(Bc5, EachChannelHasEightStepsOrSixAndBothExtremes) {
    BitWriter bits;
    const BlockTexels texels = decode_bc5(put_channel(put_channel(bits, 80, 10), 10, 60).bytes.data());
    EXPECT_EQ(first_eight(texels, 0), (std::vector{80, 10, 70, 60, 50, 40, 30, 20}));
    EXPECT_EQ(first_eight(texels, 1), (std::vector{10, 60, 20, 30, 40, 50, 0, 255}));
}

TEST(Bc4, SignedValuesSpanTheWholeByte) {
    BitWriter bits;
    EXPECT_EQ(first_eight(decode_signed_bc4(put_channel(bits, -128, 127).bytes.data()), 0),
              (std::vector{0, 255, 51, 102, 153, 204, 0, 255}));
}

TEST(Bc7, Mode6HasAPBitForEachEndpoint) {
    BitWriter bits;
    bits.put(1 << 6, 7);
    for (const int value : {0, 127, 10, 20, 127, 0, 50, 50}) bits.put(value, 7);
    bits.put(0b10, 2).put(0, 3).put(15, 4).put(8, 4);
    const BlockTexels texels = decode_bc7(bits.block().data());
    EXPECT_EQ(texels[0], Rgba8(0, 20, 254, 100));
    EXPECT_EQ(texels[1], Rgba8(255, 41, 1, 101));
    EXPECT_EQ(texels[2], Rgba8(135, 31, 120, 101));  // 34/64 of the way
}

TEST(Bc7, Mode4RotatesAChannelAndSwapsItsIndices) {
    BitWriter bits;
    bits.put(1 << 4, 5).put(1, 2).put(1, 1);
    for (const int value : {0, 31, 0, 31, 0, 0}) bits.put(value, 5);
    bits.put(0, 6).put(63, 6).put(1, 31).put(2, 47);
    // The colour is 18/64 of the way and alpha 21/64, and then red and alpha change places.
    EXPECT_EQ(decode_bc7(bits.block().data())[0], Rgba8(84, 72, 0, 72));
}

TEST(Bc7, Mode2HasThreeSubsetsWithAnAnchorEach) {
    BitWriter bits;
    bits.put(1 << 2, 3).put(0, 6);
    for (int channel = 0; channel < 3; ++channel) {
        for (int subset = 0; subset < 3; ++subset) bits.put(0, 5).put(subset == channel ? 31 : 0, 5);
    }
    const BlockTexels texels = decode_bc7(bits.put(~0ull, 29).bytes.data());
    for (int i = 0; i < 16; ++i) {
        Rgba8 expected(0, 0, 0, 255);
        expected["0011001102212222"[i] - '0'] = i == 0 || i == 3 || i == 15 ? 84 : 255;
        EXPECT_EQ(texels[i], expected) << i;
    }
}

TEST(Bc7, AllOnesAreWhiteInEveryModeAndTheReservedModeIsEmpty) {
    Bytes block(16, 0xFF);
    for (int mode = 0; mode <= 8; ++mode) {
        block[0] = 0xFF << mode;
        for (const Rgba8 texel : decode_bc7(block.data())) EXPECT_EQ(texel, Rgba8(mode < 8 ? 255 : 0)) << mode;
    }
}

// The bit positions are those of the specification's summary tables, which the decoder does not use.
struct UastcLayout {
    int mode;
    std::uint32_t code;
    int endpoints_at;
    int endpoint_bits;
    int weights_at;
    int weight_bits;
    bool has_alpha;
    int planes = 1;
    std::string_view subsets = "0000000000000000";  // of pattern 0
};

constexpr std::string_view halves = "0011001100110011";
constexpr UastcLayout uastc_layouts[] = {
    {0, 0x01, 29, 6, 65, 4, false},
    {1, 0x35, 21, 8, 69, 2, false},
    {2, 0x1D, 25, 4, 73, 3, false, 1, halves},
    {3, 0x03, 53, 2, 89, 2, false, 1, "0000000011221122"},
    {4, 0x13, 53, 3, 89, 2, false, 1, halves},
    {5, 0x0B, 20, 8, 68, 3, false},
    {6, 0x1B, 36, 5, 66, 2, false, 2},
    {7, 0x07, 53, 3, 89, 2, false, 1, "0000111100000000"},
    {9, 0x0F, 33, 4, 97, 2, true, 1, halves},
    {10, 0x02, 33, 4, 65, 4, true},
    {11, 0x00, 34, 4, 66, 2, true, 2},
    {12, 0x06, 33, 6, 81, 3, true},
    {13, 0x1F, 30, 8, 94, 1, true, 2},
    {14, 0x0D, 28, 8, 92, 2, true},
    {15, 0x05, 30, 8, 62, 4, true},
    {16, 0x15, 34, 8, 98, 2, true, 1, halves},
    {17, 0x25, 29, 8, 61, 2, true, 2},
    {18, 0x09, 19, 5, 49, 5, false},
};

TEST(Uastc, EveryModePicksItsEndpointsByItsWeights) {
    std::mt19937 random(1);
    for (const UastcLayout& layout : uastc_layouts) {
        SCOPED_TRACE(layout.mode);
        const bool is_grey = layout.mode >= 15 && layout.mode <= 17;
        const int channels = is_grey ? 2 : 3 + layout.has_alpha;
        BitWriter bits;
        bits.put(layout.code, layout.endpoints_at);
        // With trits or quints of zero, the fields 0 and 1 are the extremes. Without, 0 and all ones are.
        const bool has_digits = std::ranges::contains(std::array{0, 3, 4, 6, 7, 10, 11, 12}, layout.mode);
        std::vector<int> values;
        while (std::cmp_less(bits.position, layout.weights_at)) {
            values.push_back(random() % 2 * 255);
            bits.put(has_digits ? values.back() / 255 : values.back(), layout.endpoint_bits);
        }
        BlockTexels expected;
        for (std::size_t i = 0; i < 16; ++i) {
            const bool is_anchor = layout.subsets.find(layout.subsets[i]) == i;
            std::array<int, 2> ends{};
            for (int plane = 0; plane < layout.planes; ++plane) {
                ends[plane] = !is_anchor && random() % 2;
                bits.put(-ends[plane], layout.weight_bits - is_anchor);
            }
            for (int channel = 0; channel < 4; ++channel) {
                const int stored = is_grey ? channel / 3 : channel;
                const int end = ends[layout.planes == 2 && channel == (is_grey ? 3 : 0)];
                expected[i][channel] =
                    stored == channels ? 255 : values.at(((layout.subsets[i] - '0') * channels + stored) * 2 + end);
            }
        }
        EXPECT_EQ(decode_uastc(bits.block().data()), expected);
    }
}

TEST(Uastc, TritsAndQuintsUnquantizeAsTheTablesSay) {
    BitWriter trits;  // mode 0: the entries 66, 161 and 34 of its table
    trits.put(0x01, 19).put(1 + 2 * 9, 10).put(2, 12).put(33, 12).put(34, 12);
    EXPECT_EQ(decode_uastc(trits.block().data())[0], Rgba8(5, 189, 68, 255));
    BitWriter quints;  // mode 7: the entries 34, 13 and 20
    quints.put(0x07, 25).put(4 + 1 * 25, 7).put(2 * 5, 21).put(2, 6).put(5, 6).put(4, 6);
    EXPECT_EQ(decode_uastc(quints.block().data())[0], Rgba8(58, 184, 78, 255));
}

TEST(Uastc, InterpolatesInSixteenBits) {
    constexpr std::array weights{0, 4, 8, 12, 17, 21, 25, 29, 35, 39, 43, 47, 52, 56, 60, 64};
    for (unsigned seed = 0; seed < 50; ++seed) {
        const Bytes ends = random_bytes(4, seed);
        BitWriter bits;
        bits.put(0x05, 30);  // mode 15
        for (const int end : ends) bits.put(end, 8);
        for (int i = 0; i < 16; ++i) bits.put(i, i == 0 ? 3 : 4);
        const BlockTexels texels = decode_uastc(bits.block().data());
        for (int i = 0; i < 16; ++i) {
            const auto between = [&](int low, int high) {
                return (257 * (low * (64 - weights[i]) + high * weights[i]) + 32) >> 14;
            };
            ASSERT_EQ(texels[i], Rgba8(glm::ivec3(between(ends[0], ends[1])), between(ends[2], ends[3])));
        }
    }
}

TEST(Uastc, Mode8IsSolidAndInvalidBlocksAreMagenta) {
    EXPECT_EQ(decode_uastc(BitWriter().put(0x17, 5).put(0x04030201, 32).block().data())[9], Rgba8(1, 2, 3, 4));
    EXPECT_EQ(decode_uastc(BitWriter().put(0x45, 7).block().data())[9], Rgba8(255, 0, 255, 255));
    EXPECT_EQ(decode_uastc(BitWriter().put(0x1D, 20).put(30, 5).block().data())[9], Rgba8(255, 0, 255, 255));
}

}  // namespace
}  // namespace lambent::test
