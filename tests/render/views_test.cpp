// Cameras into textures, the fixed resolution, and the diagnostic view modes.
#include <gtest/gtest.h>

#include <algorithm>
#include <utility>

#include "support/checks.h"
#include "support/rendering.h"

namespace lambent::test {
namespace {

// It sees just the upright unit square at that place.
Entity add_camera_on(Scene& scene, const DVec3& place) {
    return scene.add(
        "camera", Transform{place + DVec3(0, 0, 1)},
        Camera{.projection = Projection::orthographic, .height = 1, .texture_width = 16, .texture_height = 16});
}

void add_screen(Scene& scene, const DVec3& place, Entity camera, const Vec3& own_light = Vec3(0)) {
    scene.add(
        "screen", square_of(1), upright_at(place),
        Material{.base_color = Vec3(0), .emissive = Vec3(1), .emissive_texture = {.camera = camera}, .specular = 0});
    if (own_light != Vec3(0)) scene.add("dot", square_of(0.4f), upright_at(place + DVec3(0, 0, 0.1)), flat(own_light));
}

Viewpoint facing(const DVec3& place) {
    return view_from(place + DVec3(0, 0, 1), place, {.projection = Projection::orthographic, .height = 1});
}

TEST(CameraTexture, PassesDownAChainInOneFrameUprightAndAtAnyExposure) {
    Scene scene = dark_scene();
    scene.settings.exposure.ev = 2;
    // The camera that depends on the other is the older.
    const Entity second = add_camera_on(scene, {10, 0, 0});
    const Entity first = add_camera_on(scene, {20, 0, 0});
    scene.add("corner", square_of(0.5f), upright_at({20.25, 0.25, 0}), flat({0.5f, 0.25f, 0}));
    add_screen(scene, {10, 0, 0}, first);
    add_screen(scene, {0, 0, 0}, second);
    const HdrImage image = radiance_of(scene, facing({0, 0, 0}), {16, 16});
    EXPECT_TRUE(near(Vec3(image.at(12, 4)), {2, 1, 0}, 0.01));
    EXPECT_TRUE(near(centroid_of(image, 0), {12, 4}, 0.1));
    EXPECT_EQ(renderer().render(scene, {.size = {8, 8}, .viewpoint = facing({-10, 0, 0})}).stats.extra_views, 0u);
}

// The camera's view has a dot in the middle of its own screen, a quarter of the way aside.
TEST(CameraTexture, InACycleShowsTheLastFrame) {
    Scene scene = dark_scene();
    add_screen(scene, {0, 0, 0}, add_camera_on(scene, {0.25, 0, 0}), {1, 0, 0});
    const auto next_row = [&] {
        const RenderOptions options{{16, 16}, facing({0, 0, 0}), Output::linear, {}, true};
        const HdrImage image = renderer().render(scene, options).radiance;
        return std::ranges::count_if(&image.at(0, 8), &image.at(0, 9),
                                     [](const Vec4& pixel) { return pixel.r > 0.5f; });
    };
    EXPECT_EQ(next_row(), 10);  // the dot's six pixels, and its copy four to the left
    EXPECT_EQ(next_row(), 11);  // the copy's copy reaches the edge
}

TEST(FixedResolution, EnlargesByWholePixelsWithBars) {
    Scene scene = dark_scene();
    scene.add("left", square_of(1), upright_at({-0.5, 0, 0}), flat({1, 0, 0}));
    scene.add("right", square_of(1), upright_at({0.5, 0, 0}), flat({0, 1, 0}));
    scene.settings.fixed_resolution = {.enabled = true, .width = 2, .height = 2, .integer = true};
    const HdrImage blocks = radiance_of(scene, facing({0, 0, 0}), {12, 9});
    for (int x = 0; x < 12; ++x)
        EXPECT_EQ(blocks.at(x, 4), x < 2 || x > 9 ? Vec4(0) : x < 6 ? Vec4(1, 0, 0, 1) : Vec4(0, 1, 0, 1)) << x;

    scene.settings.fixed_resolution.filter = Filter::linear;
    EXPECT_TRUE(near(radiance_of(scene, facing({0, 0, 0}), {8, 8}).at(3, 4), {0.625, 0.375, 0, 1}, 0.01));
}

Scene yard() {
    Scene scene = dark_scene();
    scene.add("floor", square_of(8), matte);
    scene.add("box", Shape{}, matte, Transform{{0, 1, 0}});
    scene.add("sun", Light{}, shining_along({1, -1, 0}));
    scene.add("lamp", Light{.kind = LightKind::point, .color = {1, 0, 0}, .range = 6}, Transform{{0, 3, 2}});
    return scene;
}

Image in_mode(Scene& scene, std::string_view mode, const Viewpoint& view = view_from_above(8)) {
    scene.assign("view", mode);
    return picture_of(scene, view, {64, 64});
}

TEST(ViewModes, ShowTheirData) {
    Scene scene = yard();
    EXPECT_TRUE(near(Vec3(in_mode(scene, "normals").at(8, 8)), {127.5, 255, 127.5}, 1.0));
    EXPECT_NEAR(in_mode(scene, "light_count").at(32, 48).r, 25.5, 1.0);
    const Image sun = in_mode(scene, "first_cascade");
    EXPECT_EQ(sun.at(24, 32).r, 255);
    EXPECT_EQ(sun.at(40, 32).r, 0);
    const Image lamp = in_mode(scene, "point_shadows");
    EXPECT_EQ(lamp.at(32, 24).r, 0);
    EXPECT_EQ(lamp.at(32, 40).r, 255);
}

TEST(ViewModes, AllDifferAndLeaveTheSettingsAlone) {
    Scene scene = yard();
    scene.settings.height_fog.enabled = true;
    scene.settings.sky.source = SkySource::studio;
    scene.set(scene.find("floor"), Material{.base_color = {1, 0.5f, 0},
                                            .metallic = 0.5f,
                                            .roughness = 0.2f,
                                            .normal_texture = {make_asset(Image({1, 1}, Rgba8(150, 128, 255, 255)))}});
    const Viewpoint view = view_from({3, 3, 5}, DVec3(0.0));
    std::vector<Image> seen;
    for (int mode = 0; mode <= std::to_underlying(ViewMode::reflections); ++mode) {
        scene.settings.view = static_cast<ViewMode>(mode);
        const Image image = picture_of(scene, view, {64, 64});
        EXPECT_FALSE(std::ranges::contains(seen, image.pixels, &Image::pixels)) << mode;
        seen.push_back(image);
    }
    EXPECT_EQ(in_mode(scene, "lit", view).pixels, seen.front().pixels);
}

}  // namespace
}  // namespace lambent::test
