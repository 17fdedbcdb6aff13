// TIFF, and UDIM tiles.
#include "assets/images/codecs.h"
#include "assets/model.h"
#include "core/text.h"
#include "support/checks.h"
#include "support/folder.h"

namespace lambent::test {
namespace {

enum Alpha : std::uint16_t { premultiplied = 1, straight = 2 };
enum Rows : std::uint16_t { downwards = 1, upwards = 4 };

// One column of RGBA, in one strip, as TIFF 6.0 lays it out.
Bytes tiff_of(const Bytes& samples, Alpha alpha, Rows rows = downwards) {
    constexpr std::uint16_t tag_count = 10;
    const auto length = static_cast<std::uint16_t>(samples.size());
    const std::array<std::uint16_t, 2> tags[tag_count] = {{256, 1},      {257, static_cast<std::uint16_t>(length / 4)},
                                                          {258, 8},      {259, 1},
                                                          {262, 2},      {273, 14 + 12 * tag_count},
                                                          {274, rows},   {277, 4},
                                                          {279, length}, {338, alpha}};
    std::vector<std::uint16_t> words{0x4949, 42, 8, 0, tag_count};
    for (const auto& [tag, value] : tags) words.append_range(std::array<std::uint16_t, 6>{tag, 3, 1, 0, value, 0});
    words.resize(words.size() + 2);
    Bytes bytes(std::from_range, bytes_of(words));
    bytes.append_range(samples);
    return bytes;
}

TEST(Tiff, AlphaComesOutStraightAndTheTopRowFirst) {
    const Bytes samples{40, 20, 10, 51, 1, 2, 3, 255};
    const Rgba8 solid(1, 2, 3, 255);
    EXPECT_EQ(decode_image(tiff_of(samples, straight)).pixels, (std::vector{Rgba8(40, 20, 10, 51), solid}));
    EXPECT_EQ(decode_image(tiff_of(samples, premultiplied)).pixels, (std::vector{Rgba8(200, 100, 50, 51), solid}));
    EXPECT_EQ(decode_image(tiff_of(samples, straight, upwards)).pixels[0], solid);
}

TEST(Tiff, AnEarlyEndIsNamed) {
    const Bytes whole = tiff_of(Bytes(16, 7), straight);
    for (std::size_t length = 4; length < whole.size(); ++length)
        EXPECT_TRUE(refuses([&] { decode_image(ByteSpan(whole).first(length)); }, {"truncated"})) << length;
}

TEST(Udim, EachSquareOfUvSpaceShowsItsOwnTile) {
    const Folder folder;
    const std::pair<Vec2, int> squares[] = {{{0, 0}, 1001}, {{2, 0}, 1003}, {{1, 1}, 1012}};
    for (const auto& [square, number] : squares) {
        Image tile({1, 2}, Rgba8(number - 1000, 0, 0, 255));
        tile.at(0, 0).g = 255;
        folder.write(text("skin.{}.png", number), encode_png(tile));
    }
    folder.write("a.mtl", "newmtl m\nmap_Kd C:\\work\\skin.<UDIM>.png\n");
    const Asset<Model> model =
        load_model(folder.write("a.obj", "mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n"));
    const Texture& texture = model->materials.at(0).material.base_color_texture;
    ASSERT_TRUE(texture.image);
    const auto texel_at = [&](Vec2 uv) {
        const Size size = texture.image->size;
        const glm::uvec2 at((texture.offset + texture.scale * Vec2(uv.x, 1.0f - uv.y)) * Vec2(size.width, size.height));
        return texture.image->at(at.x, at.y);
    };
    for (const auto& [square, number] : squares) {
        EXPECT_EQ(texel_at(square + Vec2(0.5f, 0.25f)), Rgba8(number - 1000, 0, 0, 255));
        EXPECT_EQ(texel_at(square + Vec2(0.5f, 0.75f)), Rgba8(number - 1000, 255, 0, 255));
    }
}

}  // namespace
}  // namespace lambent::test
