// The samples of a default still, which one pass over the triangles takes together.
#include <gtest/gtest.h>

#include <random>
#include <ranges>

#include "support/pictures.h"
#include "support/rendering.h"

namespace lambent::test {
namespace {

Scene supersampled_scene() {
    Scene scene = dark_scene();
    scene.settings.antialiasing = Antialiasing::automatic;
    return scene;
}

// A level rectangle, turned about its middle.
Entity add_strip(Scene& scene, const Vec2& sides, const Vec2& middle, float radians) {
    return scene.add("strip", Shape{.kind = ShapeKind::plane, .size = {sides.x, 1.0f, sides.y}}, flat(Vec3(1.0f)),
                     Transform{{middle.x, 0, middle.y}, glm::angleAxis(radians, Vec3(0, 1, 0))});
}

// A pixel is a metre wide. A wire that runs exactly along a row of samples, as at 0 or 2.897, covers whole rows alone.
TEST(AStill, KeepsTheLightOfAWireAThirdOfAPixelWide) {
    for (const float radians : {0.04f, 0.3f, 0.6f, 1.0f, 1.5f, 2.2f, 2.8f}) {
        Scene scene = supersampled_scene();
        add_strip(scene, {120.0f, 1.0f / 3.0f}, {0.3f, 0.1f}, radians);
        float sum = 0.0f;
        for (const Vec4& pixel : radiance_of(scene, view_from_above(128), {128, 128}).pixels) sum += pixel.g;
        EXPECT_NEAR(sum, 40.0f, 2.0f) << radians;
    }
}

TEST(AStill, CoversAPixelAsFarAsAnEdgeReaches) {
    std::mt19937 dice(1);
    for (int round = 0; round < 8; ++round) {
        const Vec2 reach = 0.01f * Vec2(dice() % 100, dice() % 100);
        Scene scene = supersampled_scene();
        add_strip(scene, Vec2(8.0f), reach - 4.0f, 0.0f);
        const HdrImage image = radiance_of(scene, view_from_above(16), {16, 16});
        EXPECT_NEAR(image.at(8, 4).a, reach.x, 0.05f);
        EXPECT_NEAR(image.at(4, 8).a, reach.y, 0.05f);
        EXPECT_NEAR(image.at(4, 4).a, 1.0f, 0.002f);
        EXPECT_EQ(image.at(9, 9).a, 0.0f);
    }
}

TEST(AStill, TakesEverySampleOnceAtAnyCountAndSize) {
    for (const auto& [samples, size] :
         {std::pair(4, Size{7, 33}), {10, {31, 2}}, {16, {1, 1}}, {64, {20, 20}}, {1000, {120, 90}}}) {
        Scene scene = supersampled_scene();
        scene.settings.samples = samples;
        add_strip(scene, Vec2(400.0f), Vec2(0.0f), 0.4f);
        const Frame frame =
            renderer().render(scene, {.size = size, .viewpoint = view_from_above(4), .output = Output::linear});
        EXPECT_GE(frame.stats.samples, samples);
        // One sample more or less would show.
        for (const Vec4& pixel : frame.radiance.pixels)
            ASSERT_NEAR(pixel.g, 1.0f, std::max(0.5f / static_cast<float>(samples), 0.002f)) << samples;
    }
}

// Each sample of `taa` is a frame of its own.
TEST(AStill, IsLitAsTheMeanOfWholeFramesIs) {
    Scene scene = furnace_scene(0.3f);
    scene.settings.ssao.enabled = true;
    scene.add("floor", square_of(4), matte, Transform{{0, -0.5, 0}});
    scene.add("ball", Shape{.kind = ShapeKind::sphere}, Material{.base_color = {0.8f, 0.3f, 0.1f}, .roughness = 0.4f});
    scene.add("pane", square_of(1), Material{.alpha = 0.5f, .alpha_mode = AlphaMode::blend}, upright_at({0.6, 0, 1}));
    scene.add("sun", Light{.intensity = 1}, shining_along({1, -2, -1}));
    scene.add("lamp", Light{.kind = LightKind::point, .intensity = 1, .range = 2}, Transform{{-1, 0.3, 0.8}});
    const Viewpoint view = view_from({0.5, 1.5, 3}, DVec3(0.0));
    scene.settings.antialiasing = Antialiasing::automatic;
    const Image still = picture_of(scene, view, {96, 64});
    scene.settings.antialiasing = Antialiasing::taa;
    EXPECT_LT(mean_delta_e(still, picture_of(scene, view, {96, 64})), 1.0);
}

TEST(ManyViews, AreThePicturesThatEachWouldBeAlone) {
    Scene scene = furnace_scene(0.3f);
    scene.settings.antialiasing = Antialiasing::automatic;
    scene.add("box", Shape{}, matte);
    scene.add("sun", Light{.intensity = 1}, shining_along({1, -2, -1}));
    const std::array views{view_from({3, 1, 0}, DVec3(0.0)), view_from({0, 2, 2}, DVec3(0.0)), view_from_above(2)};
    RenderOptions options{.size = {24, 16}, .channels = {Channel::depth, Channel::id}};
    const std::vector<Frame> frames = renderer().render_views(scene, views, options);
    ASSERT_EQ(frames.size(), views.size());
    for (const auto& [frame, view] : std::views::zip(frames, views)) {
        options.viewpoint = view;
        const Frame alone = renderer().render(scene, options);
        EXPECT_EQ(frame.channels.id.at(12, 8), 1);
        EXPECT_EQ(frame.image.pixels, alone.image.pixels);
        EXPECT_EQ(frame.channels.depth.pixels, alone.channels.depth.pixels);
    }
    EXPECT_TRUE(renderer().render_views(scene, {}).empty());
}

}  // namespace
}  // namespace lambent::test
