#include <gtest/gtest.h>

#include <algorithm>

#include "support/checks.h"
#include "support/rendering.h"

namespace lambent::test {
namespace {

Entity add_glowing_floor(Scene& scene, const Vec3& radiance, float side = 4) {
    return scene.add("floor", Shape{.kind = ShapeKind::plane, .size = Vec3(side)},
                     Material{.base_color = Vec3(0.0f), .emissive = radiance});
}

Rgba8 middle_of(Scene& scene) {
    return picture_of(scene, view_from_above(2)).at(16, 16);
}

double srgb(double linear) {
    return 255 * (linear <= 0.0031308 ? 12.92 * linear : 1.055 * std::pow(linear, 1 / 2.4) - 0.055);
}

TEST(Output, EncodesAndExposes) {
    Scene scene = dark_scene();
    scene.settings.tonemap = Tonemap::none;
    add_glowing_floor(scene, {0.002f, 0.18f, 3.0f});
    EXPECT_NEAR(middle_of(scene).r, srgb(0.002), 0.6);
    EXPECT_NEAR(middle_of(scene).g, srgb(0.18), 0.6);
    EXPECT_EQ(middle_of(scene).b, 255);
    scene.settings.exposure.ev = -2;
    scene.settings.encoding = Encoding::gamma22;
    EXPECT_NEAR(middle_of(scene).b, 255 * std::pow(0.75, 1 / 2.2), 0.6);
}

// Its specification: between 0.08 and 0.8, the output is the input less the 0.04 that a dielectric's gloss adds.
TEST(Output, NeutralKeepsBaseColours) {
    Scene scene = dark_scene();
    add_glowing_floor(scene, {0.14f, 0.44f, 0.74f});
    for (const int channel : {0, 1, 2}) EXPECT_NEAR(middle_of(scene)[channel], srgb(0.1 + 0.3 * channel), 0.6);
}

TEST(Output, EveryCurveRisesFromBlackToWhiteAndKeepsGrey) {
    Scene scene = dark_scene();
    add_glowing_floor(scene, Vec3(1.0f));
    for (const Tonemap curve : {Tonemap::neutral, Tonemap::aces, Tonemap::agx}) {
        scene.settings.tonemap = curve;
        std::vector<int> values;
        for (const float ev : {-20.0f, -4.0f, -2.0f, 0.0f, 1.0f, 10.0f}) {
            scene.settings.exposure.ev = ev;
            const Rgba8 pixel = middle_of(scene);
            EXPECT_NEAR(pixel.r, pixel.b, 1);
            values.push_back(pixel.g);
        }
        EXPECT_EQ(values.front(), 0);
        EXPECT_GE(values.back(), 254);
        EXPECT_EQ(std::ranges::adjacent_find(values, std::greater_equal()), values.end());
    }
}

// The floor's edge covers a quarter of the pixels in column 8. That is found to within half a sample.
TEST(Output, AStillAveragesCoverageAndKeepsAlphaStraight) {
    Scene scene = dark_scene();
    scene.settings.antialiasing = Antialiasing::automatic;
    scene.settings.tonemap = Tonemap::none;
    add_glowing_floor(scene, Vec3(0.5f), 2 * 7.25f / 16);
    Image image = picture_of(scene, view_from_above(2));
    EXPECT_NEAR(image.at(8, 16).a, 255 / 4.0, 0.5 * 255 / 17);
    EXPECT_NEAR(image.at(16, 8).a, 255 / 4.0, 0.5 * 255 / 17);
    EXPECT_NEAR(image.at(8, 16).r, srgb(0.5), 1);
    EXPECT_EQ(image.at(7, 16), Rgba8(0));

    scene.settings.background = {BackgroundMode::color, Vec3(0x12, 0x80, 0xfe) / 255.0f};
    scene.settings.tonemap = Tonemap::aces;
    image = picture_of(scene, view_from_above(2));
    EXPECT_EQ(image.at(7, 16), Rgba8(0x12, 0x80, 0xfe, 255));
}

TEST(Output, TheAlbedoViewIsSrgb) {
    Scene scene = dark_scene();
    scene.settings.view = ViewMode::albedo;
    scene.add("floor", square_of(4), Material{.base_color = {0.002f, 0.02f, 0.5f}});
    EXPECT_TRUE(
        near(Vec3(picture_of(scene, view_from_above(2)).at(9, 9)), DVec3(srgb(0.002), srgb(0.02), srgb(0.5)), 1));
}

TEST(Output, FramingLeavesOutFarSpecksButNotFarThings) {
    Scene scene;
    scene.add("ball", Shape{.kind = ShapeKind::sphere});
    const DVec3 alone = frame_scene(scene, {32, 32}).pose.translation;
    const Entity stray = scene.add("stray", Shape{.size = Vec3(0.01f)}, Transform{{900, -300, 0}});
    EXPECT_TRUE(near(frame_scene(scene, {32, 32}).pose.translation, alone));
    EXPECT_NEAR(lowest_point(scene), -0.5, 1e-6);
    scene.edit<Shape>(stray).size = Vec3(0.5f);
    EXPECT_GT(length(frame_scene(scene, {32, 32}).pose.translation), 300.0);
}

TEST(Output, TheDefaultViewFramesAnyModel) {
    for (const double size : {1e-3, 1.0, 1e4}) {
        Scene scene = dark_scene();
        scene.add("box", Shape{}, Transform{.translation = {5e6, 0, 0}, .scale = size * DVec3(1, 3, 2)});
        const Image image = renderer().render(scene, {.size = {48, 32}}).image;
        EXPECT_GT(std::ranges::count(image.pixels, 255, &Rgba8::a), 48 * 32 / 5) << size;
        for (int x = 0; x < 48; ++x) EXPECT_EQ(image.at(x, 0).a + image.at(x, 31).a, 0) << size;
    }
}

TEST(Output, ImpossibleRequestsAreRefused) {
    Scene scene = dark_scene();
    EXPECT_THROW(renderer().render(scene, {.size = {0, 8}}), Error);
    EXPECT_THROW(renderer().render(scene, {.size = {1'000'000, 8}}), Error);
    EXPECT_THROW(picture_of(scene, {.camera = {.fov = 180}}), Error);
    EXPECT_THROW(picture_of(scene, {.pose = {.translation = DVec3(std::nan(""))}}), Error);
    scene.settings.shadows.cascades = 9;
    EXPECT_THROW(renderer().render(scene), Error);
}

}  // namespace
}  // namespace lambent::test
