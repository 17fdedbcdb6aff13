#include <algorithm>

#include "assets/images/codecs.h"
#include "support/checks.h"
#include "support/texture_specimens.h"

namespace lambent::test {
namespace {

Rgba8 first_pixel(const Ktx2& texture) {
    return decode_image(texture.file()).pixels.at(0);
}

testing::AssertionResult refused(const Bytes& file, std::string_view cause) {
    return refuses([&] { decode_image(file); }, {cause});
}

Bytes with_word(Bytes file, std::size_t offset, std::uint32_t word) {
    for (int i = 0; i < 4; ++i) file.at(offset + i) = word >> 8 * i;
    return file;
}

Ktx2 one_texel(std::uint32_t vk_format, const Bytes& texel) {
    return {.vk_format = vk_format, .size = {1, 1}, .levels = {texel}};
}

// The top left texel of each block.
std::vector<int> reds_of(const Etc1s& etc1s) {
    const Image image = decode_image(etc1s.texture().file());
    std::vector<int> reds;
    for (std::size_t y = 0; y < image.size.height; y += 4) {
        for (std::size_t x = 0; x < image.size.width; x += 4) reds.push_back(image.at(x, y).r);
    }
    return reds;
}

TEST(Ktx2, ReadsPlainChannels) {
    EXPECT_EQ(first_pixel(one_texel(9, {1})), Rgba8(1, 1, 1, 255));
    EXPECT_EQ(first_pixel(one_texel(16, {1, 2})), Rgba8(1, 2, 0, 255));
    EXPECT_EQ(first_pixel(one_texel(29, {1, 2, 3})), Rgba8(1, 2, 3, 255));
    EXPECT_EQ(first_pixel(one_texel(43, {1, 2, 3, 4})), Rgba8(1, 2, 3, 4));
    EXPECT_EQ(first_pixel(one_texel(44, {1, 2, 3, 4})), Rgba8(3, 2, 1, 4));
    Ktx2 premultiplied = one_texel(37, {10, 20, 51, 51});
    premultiplied.is_premultiplied = true;
    EXPECT_EQ(first_pixel(premultiplied), Rgba8(50, 100, 255, 51));
}

TEST(Ktx2, BlockFormatsMatchDds) {
    for (const auto [vk_format, dxgi_format] : std::to_array<std::array<std::uint32_t, 2>>(
             {{133, 71}, {135, 74}, {138, 78}, {139, 80}, {140, 81}, {141, 83}, {142, 84}, {146, 99}})) {
        const Bytes block = random_bytes(vk_format == 133 || vk_format == 139 || vk_format == 140 ? 8 : 16);
        EXPECT_EQ(decode_image(Ktx2{.vk_format = vk_format, .levels = {block}}.file()).pixels,
                  decode_image(Dds{.four_cc = "DX10", .dxgi_format = dxgi_format, .data = block}.file()).pixels);
    }
    const Bytes hole{0, 0, 0, 0, 3, 0, 0, 0};
    EXPECT_EQ(first_pixel(one_texel(131, hole)), Rgba8(0, 0, 0, 255));
    EXPECT_EQ(first_pixel(one_texel(133, hole)), Rgba8(0));
}

TEST(Ktx2, GivesTheFirstImageUnderEachSupercompression) {
    for (const std::uint32_t scheme : {0, 2, 3}) {
        const Bytes top = random_bytes(2 * 6 * 16);
        const Ktx2 cubes{.vk_format = 37,
                         .size = {2, 2},
                         .layers = 2,
                         .faces = 6,
                         .supercompression = scheme,
                         .levels = {top, Bytes(2 * 6 * 4)}};
        const Image image = decode_image(cubes.file());
        EXPECT_TRUE(std::ranges::equal(bytes_of(image.pixels), std::span(top).first(16))) << scheme;
    }
}

TEST(Ktx2, FollowsItsOrientation) {
    for (const auto& [axes, order] : std::map<std::string, Bytes>{
             {"rd", {1, 2, 3, 4}}, {"ru", {3, 4, 1, 2}}, {"ld", {2, 1, 4, 3}}, {"lu", {4, 3, 2, 1}}}) {
        const Ktx2 texture{
            .vk_format = 9, .size = {2, 2}, .metadata = {{"KTXorientation", axes}}, .levels = {{1, 2, 3, 4}}};
        const Image image = decode_image(texture.file());
        for (int i = 0; i < 4; ++i) EXPECT_EQ(image.pixels[i].r, order[i]) << axes;
    }
}

TEST(Ktx2, SwizzlesWithZeroForAMissingColour) {
    Ktx2 texture = one_texel(9, {7});
    texture.metadata = {{"A", "odd"}, {"KTXswizzle", "g1ar"}};
    EXPECT_EQ(first_pixel(texture), Rgba8(0, 255, 255, 7));
    texture.metadata["KTXswizzle"] = "rgbx";
    EXPECT_TRUE(refused(texture.file(), "KTXswizzle"));
}

TEST(Ktx2, UastcHasFiveChannelLayouts) {
    const Bytes block = BitWriter().put(0x17, 5).put(204, 8).put(128, 8).put(3, 8).put(127, 8).block();
    EXPECT_EQ(first_pixel(uastc_texture(block, 0)), Rgba8(204, 128, 3, 255));
    EXPECT_EQ(first_pixel(uastc_texture(block, 3)), Rgba8(204, 128, 3, 127));
    EXPECT_EQ(first_pixel(uastc_texture(BitWriter().put(0x17, 5).put(0x090909, 32).block(), 4)), Rgba8(9, 9, 9, 255));
    // X is 0.6 and Y is 0, so Z is 0.8.
    EXPECT_EQ(first_pixel(uastc_texture(block, 5)), Rgba8(204, 127, 229, 255));
    EXPECT_EQ(first_pixel(uastc_texture(block, 6)), Rgba8(204, 128, 229, 255));
    EXPECT_TRUE(refused(uastc_texture(block, 1).file(), "layout"));
}

TEST(Etc1s, SelectorsChooseAmongFourClampedIntensities) {
    for (const bool is_raw : {false, true}) {
        const Etc1s etc1s{.endpoints = {{9, 9, 9, 7}, {0, 16, 31, 1}},
                          .selectors = {0x12345678, 0xC00000E4},
                          .has_raw_selectors = is_raw,
                          .slices = {etc1s_slice({3, 1, 1})}};
        // The base is (0, 132, 255), and table 1 adds -17, -5, 5 or 17.
        const Image image = decode_image(etc1s.texture().file());
        EXPECT_EQ(image.at(0, 0), Rgba8(0, 115, 238, 255));
        EXPECT_EQ(image.at(1, 0), Rgba8(0, 127, 250, 255));
        EXPECT_EQ(image.at(2, 0), Rgba8(5, 137, 255, 255));
        EXPECT_EQ(image.at(3, 0), Rgba8(17, 149, 255, 255));
        EXPECT_EQ(image.at(0, 3), image.at(0, 0));
        EXPECT_EQ(image.at(3, 3), image.at(3, 0));
    }
}

TEST(Etc1s, TheSecondSliceIsAlphaOrGreen) {
    Ktx2 texture = Etc1s{.endpoints = {{25, 0, 0, 0}, {16, 0, 0, 1}},
                         .is_grey = true,
                         .selectors = {1},
                         .slices = {etc1s_slice({3, 0, 0}), etc1s_slice({3, 1, 0})}}
                       .texture();
    EXPECT_EQ(first_pixel(texture), Rgba8(204, 204, 204, 127));
    texture.channel_ids = {3};
    EXPECT_EQ(first_pixel(texture), Rgba8(204, 204, 204, 255));
    texture.channel_ids = {3, 4};
    EXPECT_EQ(first_pixel(texture), Rgba8(204, 127, 229, 255));
    texture.metadata["KTXswizzle"] = "ra01";
    EXPECT_EQ(first_pixel(texture), Rgba8(204, 127, 0, 255));
}

TEST(Etc1s, EndpointsComeFromNeighboursOrFromStepsThatWrap) {
    Etc1s etc1s{.size = {16, 8}, .endpoints = {{1, 0, 0, 0}, {2, 0, 0, 0}, {3, 0, 0, 0}}, .selectors = {2}};
    // The groups are step, step, above, above left; and left, step, left, above. Each block ends with selector 0.
    etc1s.slices = {etc1s_slice({0b10'01'11'11, 1, 0, 1, 0, 0b01'00'11'00, 0, 1, 0, 0, 0, 0, 0})};
    EXPECT_EQ(reds_of(etc1s), (std::vector{18, 26, 26, 10, 18, 18, 18, 10}));
    etc1s.slices = {etc1s_slice({1, 0})};
    EXPECT_TRUE(refused(etc1s.texture().file(), "outside the image"));
    etc1s.slices = {etc1s_slice({3, 6, 0})};
    EXPECT_TRUE(refused(etc1s.texture().file(), "endpoint codebook"));
}

TEST(Etc1s, SelectorsComeFromAHistoryAndFromRuns) {
    BitWriter bits;
    const auto put = [&](std::initializer_list<std::uint32_t> symbols) {
        for (const std::uint32_t symbol : symbols) bits.put(etc1s_code(symbol), etc1s_code_bits);
    };
    // Selectors 3 and 1 enter the history, which is then 0 0 3 1.
    put({0b11, 0, 3, 1, 256});
    bits.put(1, 5);  // four more groups like the first
    // Slots 2, 3, 1 and 3 leave it as 0 3 0 1, 0 1 0 3, 1 0 0 3 and 1 3 0 0.
    put({0, 4 + 2, 4 + 3, 0, 4 + 1, 4 + 3, 0, 4 + 4, 63});
    bits.put(1, 8);  // slot 0, four times
    put({0});
    const Etc1s etc1s{.size = {40, 4}, .endpoints = {{16, 0, 0, 0}}, .selectors = {0, 1, 2, 3}, .slices = {bits.bytes}};
    EXPECT_EQ(reds_of(etc1s), (std::vector{140, 130, 140, 130, 130, 140, 130, 130, 130, 130}));
}

TEST(Ktx2, NamesWhatItDoesNotRead) {
    EXPECT_TRUE(refused(one_texel(97, Bytes(8)).file(), "R16G16B16A16 (vkFormat 97)"));
    EXPECT_TRUE(refused(one_texel(143, Bytes(16)).file(), "BC6H"));
    EXPECT_TRUE(refused(one_texel(158, Bytes(16)).file(), "ASTC"));
    EXPECT_TRUE(refused(Ktx2{.color_model = 167, .levels = {Bytes(16)}}.file(), "UASTC HDR"));
    EXPECT_TRUE(refused(Ktx2{.supercompression = 9, .levels = {Bytes(16)}}.file(), "scheme 9"));
    EXPECT_TRUE(refused(Bytes(std::from_range, std::string_view("\xABKTX 11\xBB\r\n\x1A\n")), "KTX 1"));
}

TEST(Ktx2, ClaimedSizesAreChecked) {
    constexpr std::size_t width_at = 20;
    constexpr std::size_t inflated_length_at = 96;
    Ktx2 texture = one_texel(9, {1});
    EXPECT_TRUE(refused(with_word(texture.file(), width_at, 70000), "70000x1"));
    EXPECT_TRUE(refused(with_word(texture.file(), width_at, 2), "2x1 pixels"));
    for (const std::uint32_t scheme : {2, 3}) {
        texture.supercompression = scheme;
        texture.size = {16384, 16384};
        texture.levels = {{1, 2}};
        EXPECT_TRUE(refused(with_word(texture.file(), inflated_length_at, 1 << 28), "too short for 16384x16384"));
        texture.size = {3, 1};
        EXPECT_TRUE(refused(with_word(texture.file(), inflated_length_at, 3), "inflates to 2 of 3"));
        texture.size = {1, 1};
        EXPECT_TRUE(refused(with_word(texture.file(), inflated_length_at, 1), "does not end"));
    }
    const Etc1s huge{.size = {16384, 16384}, .endpoints = {{}}, .selectors = {0}, .slices = {etc1s_slice({3, 0, 0})}};
    EXPECT_TRUE(refused(huge.texture().file(), "slice is truncated"));
}

TEST(Ktx2, IsTruncatedAtEveryShorterLength) {
    for (const Bytes& file : ktx2_files()) {
        EXPECT_NO_THROW(decode_image(file));
        for (auto end = file.begin() + 4; end != file.end(); ++end)
            ASSERT_TRUE(refused({file.begin(), end}, "truncated")) << end - file.begin();
    }
}

}  // namespace
}  // namespace lambent::test
