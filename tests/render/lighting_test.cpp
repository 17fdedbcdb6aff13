#include <gtest/gtest.h>

#include <numbers>

#include "support/rendering.h"

namespace lambent::test {
namespace {

constexpr float pi = std::numbers::pi_v<float>;
const Material grey{.base_color = Vec3(0.5f), .specular = 0.0f};

Entity add_floor(Scene& scene, float side, const Material& material = grey) {
    return scene.add("floor", Shape{.kind = ShapeKind::plane, .size = Vec3(side)}, material);
}

// A surface that absorbs nothing, lit evenly from all sides, matches the sky.
TEST(WhiteFurnace, WhiteVanishesAtEveryRoughnessAndMetalness) {
    constexpr float sky = 0.5f;  // not 1, so that a clamp cannot hide a gain
    Scene scene = furnace_scene(sky);
    const Entity ball = scene.add("ball", Shape{.kind = ShapeKind::sphere});
    for (const float metallic : {0.0f, 0.5f, 1.0f}) {
        for (const float roughness : {0.0f, 0.1f, 0.3f, 0.5f, 0.75f, 1.0f}) {
            scene.set(ball, Material{.metallic = metallic, .roughness = roughness});
            const HdrImage image = radiance_of(scene, view_from({0, 0, 1.6}, {0, 0, 0}));
            ASSERT_EQ(image.at(16, 16).a, 1.0f);
            for (const Vec4& pixel : image.pixels) {
                ASSERT_NEAR(pixel.g, sky * pixel.a, 0.01f * sky)
                    << "metallic " << metallic << ", roughness " << roughness;
            }
        }
    }
}

TEST(Ambient, LightsAsAUniformSkyDoes) {
    Scene scene = dark_scene();
    scene.settings.ambient = {0.2f, 0.4f, 0.8f};
    add_floor(scene, 4);
    const Vec4 pixel = radiance_of(scene, view_from_above(2)).at(16, 16);
    for (const int channel : {0, 1, 2}) EXPECT_NEAR(pixel[channel], 0.5f * scene.settings.ambient[channel], 1e-3f);
}

TEST(Sun, FollowsLambertsCosineLaw) {
    Scene scene = dark_scene();
    add_floor(scene, 4);
    const Entity sun = scene.add("sun", Light{.intensity = 3});
    for (const float degrees : {0.0f, 30.0f, 60.0f, 80.0f, 100.0f}) {
        const float angle = glm::radians(degrees);
        scene.set(sun, shining_along({std::sin(angle), -std::cos(angle), 0}));
        // Every pixel: the floor must not shadow itself at any angle.
        for (const Vec4& pixel : radiance_of(scene, view_from_above(2)).pixels) {
            ASSERT_NEAR(pixel.r, 3 * std::max(std::cos(angle), 0.0f) * 0.5f / pi, 1e-3f) << degrees << " degrees";
        }
    }
}

TEST(Sun, SeveralAddUp) {
    Scene scene = dark_scene();
    add_floor(scene, 4);
    scene.add("red", Light{.color = {1, 0, 0}, .intensity = 2}, shining_along({0, -1, 0}));
    scene.add("yellow", Light{.color = {1, 1, 0}}, shining_along({0, -0.6, 0.8}));
    const Vec4 pixel = radiance_of(scene, view_from_above(2)).at(16, 16);
    EXPECT_NEAR(pixel.r, 2.6f * 0.5f / pi, 1e-3f);
    EXPECT_NEAR(pixel.g, 0.6f * 0.5f / pi, 1e-3f);
}

TEST(Lamp, FollowsTheInverseSquareLaw) {
    Scene scene = dark_scene();
    add_floor(scene, 4);
    const Entity lamp = scene.add("lamp", Light{.kind = LightKind::point, .intensity = 10});
    for (const double height : {0.5, 1.0, 4.0}) {
        scene.set(lamp, Transform{.translation = {0, height, 0}});
        const HdrImage image = radiance_of(scene, view_from_above(2));
        for (const int x : {16, 24, 31}) {
            const double distance = length(DVec3((x + 0.5) / 16 - 1, height, 0.5 / 16));
            const double expected = 10 / (distance * distance) * (height / distance) * 0.5 / pi;
            EXPECT_NEAR(image.at(x, 16).r, expected, 0.005 * expected) << "height " << height << ", x " << x;
        }
    }
}

TEST(Lamp, ASpotEndsAtItsOuterAngle) {
    Scene scene = dark_scene();
    add_floor(scene, 4);
    scene.add("spot", Light{.kind = LightKind::spot, .inner_angle = 20, .outer_angle = 30},
              look_at({0, 1, 0}, {0, 0, 0}));
    const HdrImage image = radiance_of(scene, view_from_above(2));
    for (int x = 0; x < 32; ++x) {
        const double radius = length(Vec2((x + 0.5) / 16 - 1, 0.5 / 16));
        const double full = std::pow(1 + radius * radius, -1.5) * 0.5 / pi;
        const double degrees = glm::degrees(std::atan(radius));
        EXPECT_NEAR(image.at(x, 16).r,
                    degrees < 20   ? full
                    : degrees > 30 ? 0
                                   : full / 2,
                    degrees < 20 || degrees > 30 ? 1e-3 : full / 2);
    }
}

// u = 0.5 + atan2(z, x) / 2 pi, and v runs down from +Y.
TEST(Sky, APanoramaLiesAsTheDocsSay) {
    HdrImage panorama({64, 32});
    for (int y = 0; y < 32; ++y) {
        for (int x = 0; x < 64; ++x) panorama.at(x, y) = {(x + 0.5) / 64, (y + 0.5) / 32, 0, 1};
    }
    Scene scene = dark_scene();
    scene.settings.sky = {.panorama = make_asset(std::move(panorama))};
    scene.settings.background.mode = BackgroundMode::sky;
    const auto seen_towards = [&](const DVec3& direction) {
        return radiance_of(scene, view_from({0, 0, 0}, direction), {1, 1}).at(0, 0);
    };
    EXPECT_NEAR(seen_towards({1, 0, 0}).r, 0.5f, 0.005f);
    EXPECT_NEAR(seen_towards({0, 0, 1}).r, 0.75f, 0.005f);
    EXPECT_NEAR(seen_towards({0, 1, -1}).r, 0.25f, 0.005f);
    EXPECT_NEAR(seen_towards({0, 1, -1}).g, 0.25f, 0.005f);
}

TEST(Sky, HalfOfItLightsAWallByHalf) {
    HdrImage panorama({64, 32}, Vec4(0, 0, 0, 1));
    std::fill_n(panorama.pixels.begin(), 64 * 16, Vec4(2, 2, 2, 1));
    Scene scene = dark_scene();
    scene.settings.sky = {.panorama = make_asset(std::move(panorama))};
    scene.add("box", Shape{}, grey);
    EXPECT_NEAR(radiance_of(scene, view_from({0, 0, 3}, {0, 0, 0})).at(16, 16).r, 0.5f, 0.02f);
    EXPECT_NEAR(radiance_of(scene, view_from_above(2)).at(16, 16).r, 1.0f, 0.02f);
}

}  // namespace
}  // namespace lambent::test
