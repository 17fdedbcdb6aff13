#include <gtest/gtest.h>

#include <algorithm>
#include <numbers>
#include <random>

#include "support/rendering.h"

namespace lambent::test {
namespace {

// Lit, its floor has a radiance of 1.
Scene sunlit_floor(float side, const DVec3& light_direction, const DVec3& origin = DVec3(0.0)) {
    Scene scene = dark_scene();
    scene.add("floor", Shape{.kind = ShapeKind::plane, .size = Vec3(side)}, matte, Transform{origin});
    scene.add("sun", Light{.intensity = static_cast<float>(std::numbers::pi / -normalize(light_direction).y)},
              shining_along(light_direction));
    return scene;
}

// How far along a row the shadow ends, in pixels, if it starts at the left.
float shadow_length(const HdrImage& image, std::uint32_t row) {
    float dark = 0;
    for (std::uint32_t x = 0; x < image.size.width; ++x) dark += 1 - image.at(x, row).r;
    return dark;
}

// The roof is out of the picture, high and to the left. Its edge throws a shadow that ends at x = 0.25.
TEST(SunShadow, EndsWhereGeometryPutsIt) {
    for (const DVec3& origin : {DVec3(0.0), DVec3(4e6, 0, -3e6)}) {
        Scene scene = sunlit_floor(2, {1, -1, 0}, origin);
        scene.settings.shadows.resolution = 1024;
        scene.add("roof", Shape{.kind = ShapeKind::plane, .size = Vec3(3)}, Transform{origin + DVec3(-3.25, 2, 0)});
        Viewpoint view = view_from_above(2);
        view.pose.translation += origin;
        for (const ShadowFilter filter :
             {ShadowFilter::single, ShadowFilter::tent3, ShadowFilter::tent5, ShadowFilter::tent7}) {
            scene.settings.shadows.filter = filter;
            const HdrImage image = radiance_of(scene, view, {64, 64});
            EXPECT_NEAR(shadow_length(image, 32), 40.0f, 0.6f);
            EXPECT_EQ(image.at(36, 32).r, 0.0f);
            EXPECT_NEAR(image.at(44, 32).r, 1.0f, 1e-3f);
        }
    }
}

TEST(SunShadow, AWiderFilterHasAWiderEdge) {
    Scene scene = sunlit_floor(2, {1, -1, 0});
    scene.settings.shadows.resolution = 64;
    scene.add("roof", Shape{.kind = ShapeKind::plane, .size = Vec3(3)}, Transform{{-3.5, 2, 0}});
    std::ptrdiff_t narrower = 0;
    for (const ShadowFilter filter :
         {ShadowFilter::single, ShadowFilter::tent3, ShadowFilter::tent5, ShadowFilter::tent7}) {
        scene.settings.shadows.filter = filter;
        const std::ptrdiff_t soft =
            std::ranges::count_if(radiance_of(scene, view_from_above(2), {64, 64}).pixels,
                                  [](const Vec4& pixel) { return pixel.r > 0.01f && pixel.r < 0.99f; });
        EXPECT_GT(soft, std::exchange(narrower, soft));
    }
}

TEST(SunShadow, EachSwitchTurnsItOff) {
    const auto middle_with = [](std::string_view key) {
        Scene scene = sunlit_floor(2, {1, -1, 0});
        scene.add("roof", Shape{.kind = ShapeKind::plane}, Transform{{-2, 2, 0}});
        if (!key.empty()) scene.assign(key, "false");
        return radiance_of(scene, view_from_above(2)).at(16, 16).r;
    };
    EXPECT_EQ(middle_with(""), 0.0f);
    for (const char* key :
         {"shadows.enabled", "sun.light.casts_shadows", "roof.mesh.casts_shadows", "floor.mesh.receives_shadows"}) {
        EXPECT_NEAR(middle_with(key), 1.0f, 1e-3f) << key;
    }
}

// The roof is far above the view. Whatever the cascades, the floor is dark just where a ray to the sun meets it.
TEST(SunShadow, CascadesAgreeWithRaysFromAnyView) {
    std::mt19937 random(7);
    const auto between = [&](double low, double high) { return std::uniform_real_distribution(low, high)(random); };
    for (int round = 0; round < 12; ++round) {
        const DVec3 light(between(-1, 1), -1, between(-1, 1));
        Scene scene = sunlit_floor(200, light);
        scene.settings.shadows.cascades = 1 + round % 4;
        scene.settings.shadows.resolution = 512;
        scene.add("roof", Shape{.kind = ShapeKind::plane, .size = Vec3(30)}, Transform{-50.0 * light});
        const Viewpoint view =
            view_from({between(-30, 30), between(2, 10), between(-30, 30)}, {between(-9, 9), 0, between(-9, 9)});
        const HdrImage image = radiance_of(scene, view);

        const double slope = std::tan(glm::radians(view.camera.fov / 2));
        for (int i = 0; i < 32 * 32; ++i) {
            const glm::dvec2 clip = (glm::dvec2(i % 32, i / 32) + 0.5) / 16.0 - 1.0;
            const DVec3 ray = view.pose.rotation * DVec3(slope * clip.x, -slope * clip.y, -1);
            const DVec3 point = view.pose.translation - ray * (view.pose.translation.y / ray.y);
            const double reach = std::max(std::abs(point.x), std::abs(point.z));
            if (ray.y >= 0 || reach > 95 || std::abs(reach - 15) < 3) continue;
            ASSERT_NEAR(image.pixels[i].r, reach < 15 ? 0 : 1, 0.01) << "round " << round << ", pixel " << i;
        }
    }
}

// A convex body cannot shade its own lit side, at any scale.
TEST(SunShadow, NeedsNoBias) {
    for (const float radius : {0.001f, 1.0f, 1000.0f}) {
        Scene scene = dark_scene();
        scene.add("ball", Shape{.kind = ShapeKind::sphere, .radius = radius}, matte);
        scene.add("sun", Light{.intensity = std::numbers::pi_v<float>}, shining_along({-1, -1, -0.3}));
        const Viewpoint view = view_from({0, 0, 3.2 * radius}, {0, 0, 0});
        const HdrImage shadowed = radiance_of(scene, view, {64, 64});
        scene.settings.shadows.enabled = false;
        const HdrImage plain = radiance_of(scene, view, {64, 64});
        ASSERT_GT(plain.at(44, 20).r, 0.5f);
        for (std::size_t i = 0; i < plain.pixels.size(); ++i)
            ASSERT_NEAR(shadowed.pixels[i].r, plain.pixels[i].r, 0.02f) << radius;
    }
}

TEST(SunShadow, DoesNotCrawlAsTheCameraSlides) {
    Scene scene = sunlit_floor(400, {1, -1, 0.3});
    scene.settings.shadows = {.cascades = 1, .resolution = 64, .distance = 30};
    scene.add("roof", Shape{.kind = ShapeKind::plane, .size = Vec3(3)}, Transform{{-20, 20, -6}});
    Viewpoint view = view_from_above(8);
    view.pose.translation.y = 10;
    const HdrImage before = radiance_of(scene, view);
    view.pose.translation.x += 0.25;  // a pixel
    const HdrImage after = radiance_of(scene, view);
    ASSERT_LT(before.at(16, 16).r, 0.3f);
    for (int x = 0; x < 31; ++x) EXPECT_NEAR(after.at(x, 16).r, before.at(x + 1, 16).r, 0.01f);
}

}  // namespace
}  // namespace lambent::test
