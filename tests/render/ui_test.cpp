#include <gtest/gtest.h>

#include <algorithm>

#include "core/math.h"
#include "support/block_font.h"
#include "support/checks.h"
#include "support/flat.h"
#include "support/folder.h"
#include "support/pictures.h"
#include "support/widgets.h"

namespace lambent::test {
namespace {

const Rgba8 black(0, 0, 0, 255);
const Rgba8 white(255);

struct Ui : testing::Test {
    Scene scene;
    Entity canvas = scene.add("canvas", native_canvas);

    Frame draw(Size size = {32, 32}) { return renderer().render(scene, {.size = size}); }
    // By white, over black.
    double covered_area(Size size = {64, 64}) {
        double sum = 0;
        for (const Vec4& pixel : renderer().render(scene, {.size = size, .output = Output::linear}).radiance.pixels)
            sum += pixel.r;
        return sum;
    }
};

TEST_F(Ui, ColoursComeOutExactlyWhateverTheExposure) {
    scene.add("ball", Shape{.kind = ShapeKind::sphere});
    scene.settings.samples = 2;
    scene.settings.bloom.enabled = true;
    const auto color_of = [](int i) { return Rgba8(i, 255 - i, 7 * i, 255); };
    for (int i = 0; i < 256; ++i)
        add_below(scene, canvas, Widget{.offset = {i % 16, i / 16}, .size = Vec2(1)}, Panel{color_of(i)});
    for (const auto& [ev, tonemap, encoding] : {std::tuple(0.0f, Tonemap::neutral, Encoding::srgb),
                                                {6.0f, Tonemap::aces, Encoding::srgb},
                                                {-9.0f, Tonemap::agx, Encoding::gamma22}}) {
        scene.settings.exposure = {ExposureMode::manual, ev};
        scene.settings.tonemap = tonemap;
        scene.settings.encoding = encoding;
        const Image picture = draw().image;
        for (int i = 0; i < 256; ++i) ASSERT_EQ(picture.at(i % 16, i / 16), color_of(i)) << i << " at " << ev;
    }
}

TEST_F(Ui, StandsAloneOverBlackAndBlendsInLinearLight) {
    add_below(scene, canvas, Widget{.size = Vec2(8), .opacity = 0.5f}, Panel{white});
    EXPECT_EQ(draw().image.at(20, 20), black);
    EXPECT_NEAR(draw().image.at(4, 4).r, 255 * srgb_from_linear(0.5f), 0.6);
    scene.settings.background.mode = BackgroundMode::transparent;
    EXPECT_TRUE(near(Vec4(draw().image.at(4, 4)), {255, 255, 255, 127.5}, 0.6));
}

TEST_F(Ui, IsPaperWhiteInHdr10) {
    add_below(scene, canvas, Widget{.size = Vec2(8)}, Panel{white});
    scene.settings.encoding = Encoding::pq;
    EXPECT_NEAR(draw().pq.at(4, 4).g / 65535.0, 0.5807, 2e-4);  // ITU-R BT.2408
}

TEST_F(Ui, ATypicalHudIsOneDraw) {
    const Entity column = add_below(scene, canvas, Panel{.radius = 8, .border = 1}, Stack{}, Widget{.clips = true});
    add_below(scene, column, Label{"Health"}, ProgressBar{0.7f});
    for (std::uint32_t side : {4, 8}) add_below(scene, column, UiImage{crisp(patchwork({side, side}))});
    add_below(scene, column, Label{.text = "Pause", .fonts = {block_font()}}, Button{}, Widget{.rotation = 5});
    add_below(scene, add_below(scene, column, ScrollArea{}, Widget{.size = {0, 10}}), Checkbox{true}, Label{"Music"});
    add_below(scene, column, Slider{0.5f});
    add_below(scene, column, TextField{"name"});
    const FrameStats stats = draw({256, 256}).stats;
    EXPECT_EQ(stats.draws, 1u);
    EXPECT_GT(stats.ui.quads, 30u);
}

TEST_F(Ui, HasTheWindowsResolutionWhenTheSceneHasNot) {
    scene.settings.fixed_resolution = {.enabled = true, .width = 4, .height = 2};
    add_below(scene, canvas, Widget{.offset = {3, 1}, .size = Vec2(1)}, Panel{white});
    const Image picture = draw().image;
    EXPECT_EQ(picture.at(3, 1), white);
    EXPECT_EQ(std::ranges::count(picture.pixels, black), 32 * 32 - 1);
}

TEST_F(Ui, BoxesCoverTheirAreasTurnedScaledAndClipped) {
    const Entity frame = add_below(scene, canvas, Widget{.anchor = Vec2(0.5f), .size = Vec2(20)});
    const Entity box = add_below(scene, frame, Widget{.anchor = Vec2(0.5f), .size = {30, 10}}, Panel{white, 4});
    const double area = 300 - 16 * (4 - pi);
    EXPECT_NEAR(covered_area(), area, 1);
    scene.edit<Widget>(frame).rotation = 30;
    scene.edit<Widget>(frame).scale = Vec2(1.5f);
    EXPECT_NEAR(covered_area(), 2.25 * area, 2);
    scene.edit<Widget>(frame).clips = true;
    EXPECT_NEAR(covered_area(), 2.25 * 200, 4);
    scene.set(frame, Widget{.size = Vec2(50)});
    scene.set(box, Panel{black, 0, 2, white});
    EXPECT_NEAR(covered_area(), 300 - 26 * 6, 0.01);
}

TEST_F(Ui, NineSlicesKeepTheirCorners) {
    const Image art = patchwork({5, 5});
    add_below(scene, canvas, Widget{.size = {32, 20}}, UiImage{.texture = {make_asset(art)}, .slices = Vec4(2)});
    Image expected({32, 32}, black);
    const auto texel_for = [](int pixel, int length) {
        return pixel < 2 ? pixel : pixel < length - 2 ? 2 : pixel - length + 5;
    };
    for (int i = 0; i < 32 * 20; ++i) expected.pixels[i] = art.at(texel_for(i % 32, 32), texel_for(i / 32, 20));
    EXPECT_EQ(differing_pixels(draw().image, expected), 0u);
}

TEST_F(Ui, TextFillsItsGlyphsAsTheAtlasGrowsAndStartsAfresh) {
    const Entity label = add_below(scene, canvas, Label{.text = "ab", .fonts = {block_font()}, .size = 16});
    Image expected({32, 32}, black);
    for (int i = 0; i < 64; ++i) expected.at(i % 8, 4 + i / 8) = expected.at(12 + i % 8, 4 + i / 8) = white;
    EXPECT_EQ(differing_pixels(draw().image, expected), 0u);

    // Each of these takes a large new glyph, in black.
    const Entity crowd = add_below(scene, canvas, Widget{.offset = {24, 16}});
    for (int size = 400; size < 500; size += 8)
        add_below(scene, crowd, Label{.text = "a", .fonts = {block_font()}, .size = 1.0f * size, .color = black});
    EXPECT_EQ(differing_pixels(draw().image, expected), 0u);
    scene.destroy(crowd);
    for (int frame = 0; frame < 3; ++frame) EXPECT_EQ(differing_pixels(draw().image, expected), 0u);

    scene.edit<Label>(label).text = "\xff";
    EXPECT_GT(covered_area(), 20);
}

TEST_F(Ui, AnImageShowsACamerasPicture) {
    scene.settings.exposure = {ExposureMode::manual, -1};
    const Camera camera{.projection = Projection::pixels, .texture_width = 8, .texture_height = 8};
    const Entity eye = scene.add("eye", camera, at(1000, 0));
    scene.add("mark", Sprite{.color = {1, 0, 0, 1}, .size = Vec2(99), .pivot = {0, 1}}, at(1000, 0));
    add_below(scene, canvas, UiImage{{.camera = eye}});
    const Image picture = draw().image;
    EXPECT_TRUE(near(Vec4(picture.at(6, 1)), {255 * srgb_from_linear(0.5f), 0, 0, 255}, 1));
    EXPECT_EQ(picture.at(1, 1), black);
    EXPECT_EQ(picture.at(20, 10), black);  // it is not the scene's own view
}

TEST_F(Ui, TakesAForkOfItsShader) {
    const Folder folder;
    add_below(scene, canvas, Label{"Ag"}, Button{});
    const Entity bar = add_below(scene, canvas, Widget{.offset = {0, 30}, .size = {32, 2}}, Panel{white});
    const Image plain = draw().image;
    scene.settings.shaders.ui = load_shader(folder.write("same.wshader", built_in_shader("ui")));
    EXPECT_EQ(differing_pixels(draw().image, plain), 0u);
    scene.edit<Widget>(bar).shader = load_shader(folder.write("own.wshader", R"(uniform float Blue;
        void surface(in SurfaceInput i, inout SurfaceOutput o) { o.albedo = vec3(i.uv.x, i.worldPos.y / 64.0, Blue); })"));
    scene.edit<Widget>(bar).parameters["Blue"] = 0.25f;
    const HdrImage picture = renderer().render(scene, {.size = {32, 32}, .output = Output::linear}).radiance;
    EXPECT_TRUE(near(picture.at(7, 31), {7.5 / 32, 31.5 / 64, 0.25, 1}, 1e-3));
}

}  // namespace
}  // namespace lambent::test
