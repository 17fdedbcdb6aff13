#include "assets/images/codecs.h"
#include "support/checks.h"
#include "support/texture_specimens.h"

namespace lambent::test {
namespace {

Rgba8 first_pixel(const Dds& dds) {
    return decode_image(dds.file()).pixels.at(0);
}

Dds one_texel(std::uint32_t flags, std::array<std::uint32_t, 4> masks, const Bytes& texel) {
    return {.size = {1, 1},
            .pixel_flags = flags,
            .bits = static_cast<std::uint32_t>(8 * texel.size()),
            .masks = masks,
            .data = texel};
}

testing::AssertionResult refused(const Dds& dds, std::string_view cause) {
    return refuses([&] { decode_image(dds.file()); }, {cause});
}

TEST(Dds, MasksPlaceTheChannels) {
    constexpr std::array<std::uint32_t, 4> bgra{0xFF0000, 0xFF00, 0xFF, 0xFF000000};
    EXPECT_EQ(first_pixel(one_texel(0x41, bgra, {1, 2, 3, 4})), Rgba8(3, 2, 1, 4));
    EXPECT_EQ(first_pixel(one_texel(0x40, bgra, {1, 2, 3, 4})), Rgba8(3, 2, 1, 255));
    EXPECT_EQ(first_pixel(one_texel(0x40, bgra, {1, 2, 3})), Rgba8(3, 2, 1, 255));
    EXPECT_EQ(first_pixel(one_texel(0x40, {0xF800, 0x7E0, 0x1F}, {0xA0, 0xFA})), Rgba8(255, 85, 0, 255));
    EXPECT_EQ(first_pixel(one_texel(0x20000, {0xFF}, {9})), Rgba8(9, 9, 9, 255));
    EXPECT_EQ(first_pixel(one_texel(0x20001, {0xFF, 0, 0, 0xFF00}, {9, 7})), Rgba8(9, 9, 9, 7));
    EXPECT_EQ(first_pixel(one_texel(0x2, {0, 0, 0, 0xFF}, {7})), Rgba8(0, 0, 0, 7));
    EXPECT_TRUE(refused(one_texel(0x40, bgra, {1, 2}), "masks"));
}

TEST(Dds, BlocksRunInRowsAndAreCroppedAtTheEdges) {
    Dds dds{.size = {5, 6}, .four_cc = "ATI1"};
    for (const int value : {10, 20, 30, 40}) dds.data.append_range(BitWriter().put(value, 8).block(8));
    const Image image = decode_image(dds.file());
    ASSERT_EQ(image.size, (Size{5, 6}));
    for (int y = 0; y < 6; ++y) {
        for (int x = 0; x < 5; ++x) EXPECT_EQ(image.at(x, y), Rgba8(glm::ivec3(10 + x / 4 * 10 + y / 4 * 20), 255));
    }
}

TEST(Dds, Bc5IsANormalMap) {
    const auto normal = [](int x, int y) {
        return first_pixel({.four_cc = "ATI2", .data = BitWriter().put(x, 64).put(y, 64).bytes});
    };
    EXPECT_EQ(normal(128, 128), Rgba8(128, 128, 255, 255));
    EXPECT_EQ(normal(128, 204), Rgba8(128, 204, 229, 255));  // (0, 0.6, 0.8)
    EXPECT_EQ(normal(255, 255), Rgba8(255, 255, 128, 255));  // too long already
}

TEST(Dds, AlphaMayBePremultipliedOrUnused) {
    Dds dds{.size = {1, 1}, .four_cc = "DX10", .dxgi_format = 28, .data = {10, 20, 51, 51}};
    EXPECT_EQ(first_pixel(dds), Rgba8(10, 20, 51, 51));
    dds.alpha_mode = 2;
    EXPECT_EQ(first_pixel(dds), Rgba8(50, 100, 255, 51));
    dds.alpha_mode = 3;
    EXPECT_EQ(first_pixel(dds), Rgba8(10, 20, 51, 255));
    const Bytes block = BitWriter().put(3, 64).put(4 << 11, 64).bytes;
    EXPECT_EQ(first_pixel({.four_cc = "DXT3", .data = block}), Rgba8(33, 0, 0, 51));
    EXPECT_EQ(first_pixel({.four_cc = "DXT2", .data = block}), Rgba8(165, 0, 0, 51));
}

TEST(Dds, NamesWhatItDoesNotRead) {
    EXPECT_TRUE(refused({.four_cc = "DX10", .dxgi_format = 95}, "BC6H"));
    EXPECT_TRUE(refused({.four_cc = "DX10", .dxgi_format = 10}, "R16G16B16A16"));
    EXPECT_TRUE(refused({.four_cc = "UYVY"}, "UYVY"));
    EXPECT_TRUE(refused({.four_cc = {113}}, "A16B16G16R16F"));
    EXPECT_TRUE(refused(one_texel(0x20, {}, {0}), "palette"));
}

TEST(Dds, ClaimedSizesAreChecked) {
    EXPECT_TRUE(refused({.size = {70000, 1}, .four_cc = "DXT1"}, "70000x1"));
    EXPECT_TRUE(refused({.size = {16384, 16384}, .four_cc = "DXT1", .data = Bytes(8)}, "truncated"));
}

TEST(Dds, IsTruncatedAtEveryShorterLength) {
    for (const Bytes& file : dds_files()) {
        EXPECT_NO_THROW(decode_image(file));
        for (auto end = file.begin() + 4; end != file.end(); ++end)
            ASSERT_TRUE(refuses([&] { decode_image(Bytes(file.begin(), end)); }, {"truncated"})) << end - file.begin();
    }
}

}  // namespace
}  // namespace lambent::test
