// Point and spot lights: their clusters and their shadows.
#include <gtest/gtest.h>

#include <algorithm>
#include <numbers>
#include <random>

#include "support/checks.h"
#include "support/rendering.h"

namespace lambent::test {
namespace {

struct Lamp {
    Light light;
    DVec3 position;
    DVec3 direction;
};

// On a white floor, as KHR_lights_punctual has it.
DVec3 floor_radiance(const Lamp& lamp, const DVec3& point) {
    const Light& light = lamp.light;
    const double distance = length(lamp.position - point);
    const DVec3 to_lamp = (lamp.position - point) / distance;
    double share = std::max(to_lamp.y, 0.0) / (std::numbers::pi * distance * distance);
    if (light.range > 0) share *= std::max(1 - std::pow(distance / light.range, 4), 0.0);
    if (light.kind == LightKind::spot) {
        const double outer = std::cos(glm::radians(light.outer_angle));
        const double inner = std::cos(glm::radians(light.inner_angle));
        share *= std::pow(std::clamp((dot(-to_lamp, lamp.direction) - outer) / (inner - outer), 0.0, 1.0), 2);
    }
    return share * light.intensity * DVec3(light.color);
}

DVec3 floor_under(const Viewpoint& view, Size size, std::uint32_t x, std::uint32_t y) {
    const DVec3 offset = DVec3(x + 0.5 - size.width / 2.0, size.height / 2.0 - y - 0.5, 0) / double(size.height);
    const bool is_parallel = view.camera.projection == Projection::orthographic;
    const double height = is_parallel ? view.camera.height : 2 * std::tan(glm::radians(view.camera.fov / 2.0));
    const DVec3 origin = view.pose.translation + view.pose.rotation * (is_parallel ? height * offset : DVec3(0));
    const DVec3 ray = view.pose.rotation * (DVec3(0, 0, -1) + (is_parallel ? DVec3(0) : height * offset));
    return origin - ray * (origin.y / ray.y);
}

TEST(Clusters, EqualALoopOverAllLights) {
    std::mt19937 random(5);
    const auto between = [&](float low, float high) { return std::uniform_real_distribution(low, high)(random); };
    for (int round = 0; round < 8; ++round) {
        Scene scene = dark_scene();
        scene.add("floor", Shape{.kind = ShapeKind::plane, .size = Vec3(200), .divisions = 64}, matte);
        std::vector<Lamp> lamps(round == 0 ? 5 : 70);
        for (Lamp& lamp : lamps) {
            lamp = {{.kind = random() % 2 ? LightKind::point : LightKind::spot,
                     .color = {between(0, 1), between(0, 1), between(0, 1)},
                     .range = between(1, 7),
                     .inner_angle = between(0, 5),
                     .outer_angle = between(12, 88),
                     .casts_shadows = false},
                    {between(-9, 9), between(0.4f, 3), between(-9, 9)},
                    normalize(DVec3{between(-1, 1), between(-1, 0.1f), between(-1, 1)})};
            scene.add("lamp", lamp.light, look_at(lamp.position, lamp.position + lamp.direction));
        }
        const Size size{100, 70};
        const Viewpoint view =
            round % 3 == 2
                ? view_from({between(-9, 9), 20, 20}, {0, 0, 0}, {.projection = Projection::orthographic, .height = 12})
                : view_from({between(-5, 5), between(3, 6), between(3, 5)}, {0, 0, 0}, {.fov = between(20, 45)});
        const HdrImage image = radiance_of(scene, view, size);

        double brightest = 0;
        for (std::uint32_t i = 0; i < size.area(); i += 3) {
            const DVec3 point = floor_under(view, size, i % size.width, i / size.width);
            DVec3 expected(0.0);
            for (const Lamp& lamp : lamps) expected += floor_radiance(lamp, point);
            brightest = std::max(brightest, expected.r);
            // The rasteriser may have moved the floor a little.
            double slack = 2e-4 + 0.02 * length(expected);
            for (const std::uint32_t down : {0, 1}) {
                const DVec3 next = floor_under(view, size, i % size.width + 1 - down, i / size.width + down);
                for (const Lamp& lamp : lamps)
                    slack +=
                        distance(floor_radiance(lamp, mix(point, next, vertex_snap())), floor_radiance(lamp, point));
            }
            ASSERT_TRUE(near(Vec3(image.pixels[i]), expected, slack)) << round << ": " << i;
        }
        EXPECT_TRUE(round == 0 || brightest > 0.01) << round;
    }
}

TEST(Clusters, DropNoLightWhereThousandsOverlap) {
    Scene scene = dark_scene();
    scene.add("floor", square_of(1), matte);
    const Lamp lamp{{.kind = LightKind::point, .intensity = 0.001f, .range = 5, .casts_shadows = false}, {0, 1, 0}};
    for (int i = 0; i < 3000; ++i) scene.add("lamp", lamp.light, Transform{lamp.position});
    EXPECT_TRUE(near(Vec3(radiance_of(scene, view_from_above(1), {5, 5}).at(2, 2)),
                     3000.0 * floor_radiance(lamp, DVec3(0.0)), 1e-3));
}

TEST(Clusters, LeaveOutLightsBeyondTheView) {
    Scene scene = dark_scene();
    scene.add("floor", square_of(1), matte);
    for (const double x : {0.0, 1.0, 9.0})
        scene.add("lamp", Light{.kind = LightKind::point, .range = 2}, Transform{{x, 1, 0}});
    const FrameStats stats = renderer().render(scene, {.size = {8, 8}, .viewpoint = view_from_above(1)}).stats;
    EXPECT_EQ(stats.lights.submitted, 3u);
    EXPECT_EQ(stats.lights.in_view, 2u);
}

TEST(Suns, AddUpAndEachHasItsOwnShadow) {
    Scene scene = dark_scene();
    scene.add("floor", square_of(4), matte);
    scene.add("roof", square_of(1), Transform{{0, 1, 0}});
    const float lux = std::numbers::pi_v<float> * std::numbers::sqrt2_v<float>;
    scene.add("red", Light{.color = {1, 0, 0}, .intensity = lux}, shining_along({1, -1, 0}));
    scene.add("green", Light{.color = {0, 1, 0}, .intensity = lux}, shining_along({-1, -1, 0}));
    const HdrImage image = radiance_of(scene, view_from_above(4));
    EXPECT_TRUE(near(Vec3(image.at(8, 16)), {1, 0, 0}, 1e-3));
    EXPECT_TRUE(near(Vec3(image.at(24, 16)), {0, 1, 0}, 1e-3));
    EXPECT_TRUE(near(Vec3(image.at(16, 2)), {1, 1, 0}, 1e-3));
}

// Each cell of 2 m has a lamp in its middle, and a small roof whose shadow is half a metre to one side.
Scene field_of_lamps(int side) {
    Scene scene = dark_scene();
    scene.add("floor", square_of(2.0f * static_cast<float>(side)), matte);
    for (int i = 0; i < side * side; ++i) {
        const DVec3 middle = 2.0 * DVec3(i % side, 0, i / side) - (side - 1.0) * DVec3(1, 0, 1);
        const DVec3 place = middle + DVec3(0, 0.6, 0);
        const LightKind kind = i % 2 ? LightKind::spot : LightKind::point;
        scene.add("lamp", Light{.kind = kind, .range = 1.1f, .outer_angle = 58, .shadow_resolution = 128},
                  look_at(place, middle));
        scene.add("roof", square_of(0.15f), Transform{middle + DVec3(i % 3 ? 0.25 : -0.25, 0.3, 0)});
    }
    return scene;
}

TEST(LampShadows, SixtyFourLampsEachThrowTheirOwn) {
    Scene scene = field_of_lamps(8);
    const Frame frame =
        renderer().render(scene, {.size = {160, 160}, .viewpoint = view_from_above(16), .output = Output::linear});
    EXPECT_EQ(frame.stats.local_shadows.shadowed, 64u);
    for (int i = 0; i < 64; ++i) {
        const auto at = [&](bool right) {
            return frame.radiance.at(20 * (i % 8) + (right ? 15 : 4), 20 * (i / 8) + 10);
        };
        EXPECT_LT(at(i % 3 != 0).r, 0.1f * at(i % 3 == 0).r) << i;
    }
}

TEST(LampShadows, AreRedrawnOnlyWhereSomethingMoved) {
    Scene scene = field_of_lamps(2);
    RenderOptions options{.size = {40, 40}, .viewpoint = view_from_above(4), .output = Output::linear};
    options.in_motion = true;
    const auto redrawn = [&] { return renderer().render(scene, options).stats.local_shadows.redrawn; };
    EXPECT_EQ(redrawn(), 4u);
    EXPECT_EQ(redrawn(), 0u);
    options.viewpoint->pose.translation.x += 0.1;
    EXPECT_EQ(redrawn(), 0u);
    scene.edit<Light>(scene.find("lamp")).color.g = 0.5f;
    EXPECT_EQ(redrawn(), 0u);
    scene.edit<Transform>(scene.find("lamp")).translation.y += 0.01;
    EXPECT_EQ(redrawn(), 1u);

    options.viewpoint = view_from_above(4);
    const float shaded = renderer().render(scene, options).radiance.at(4, 10).r;
    scene.destroy(scene.find("roof"));
    const Frame bare = renderer().render(scene, options);
    EXPECT_EQ(bare.stats.local_shadows.redrawn, 1u);
    EXPECT_LT(shaded, 0.1f * bare.radiance.at(4, 10).r);
}

TEST(LampShadows, LoseResolutionAndThenTheirMapsPastTheBudget) {
    Scene scene = field_of_lamps(2);
    const auto stats = [&] {
        return renderer().render(scene, {.size = {128, 128}, .viewpoint = view_from_above(4)}).stats.local_shadows;
    };
    EXPECT_EQ(stats().reduced, 0u);
    scene.settings.shadows.local_atlas = 128;
    EXPECT_GT(stats().reduced, 0u);
    EXPECT_EQ(stats().shadowed, 4u);
    scene.settings.shadows.local_count = 3;
    EXPECT_EQ(stats().wanted, 4u);
    EXPECT_EQ(stats().shadowed, 3u);
    scene.settings.shadows.local = false;
    EXPECT_EQ(stats().shadowed, 0u);
}

// The floor reaches into five faces of the cube.
TEST(LampShadows, HaveNoSeamsBetweenFaces) {
    for (const ShadowFilter filter : {ShadowFilter::single, ShadowFilter::tent7}) {
        Scene scene = dark_scene();
        scene.settings.shadows.filter = filter;
        scene.add("floor", square_of(8), matte);
        const Lamp lamp{{.kind = LightKind::point, .range = 9, .shadow_resolution = 64}, {0, 1.5, 0}};
        scene.add("lamp", lamp.light, Transform{lamp.position});
        const Viewpoint view = view_from_above(8);
        const HdrImage open = radiance_of(scene, view, {64, 64});
        for (std::uint32_t i = 0; i < 64 * 64; ++i) {
            const double expected = floor_radiance(lamp, floor_under(view, {64, 64}, i % 64, i / 64)).r;
            ASSERT_NEAR(open.pixels[i].r, expected, 0.01 * expected) << i;
        }

        scene.add("shade", Shape{.kind = ShapeKind::sphere, .radius = 0.1f}, flat(Vec3(0)), Transform{lamp.position});
        for (const Vec4& pixel : radiance_of(scene, view, {64, 64}).pixels) ASSERT_EQ(pixel.r, 0.0f);
    }
}

TEST(Lights, ThatAreNoNumberOrNegativeAreRefusedByName) {
    for (const float intensity : {std::numeric_limits<float>::quiet_NaN(), -1.0f}) {
        Scene scene;
        scene.add("porch", Light{.kind = LightKind::point, .intensity = intensity});
        EXPECT_TRUE(refuses([&] { scene.update(); }, {"porch", "intensity"}));
    }
}

TEST(Meshes, CanRefuseLightsOrTheSky) {
    const auto radiance_with = [](std::string_view key) {
        Scene scene = furnace_scene(0.5f);
        scene.add("floor", square_of(2), Material{.base_color = Vec3(0.5f), .specular = 0});
        scene.add("sun", Light{.intensity = 4 * std::numbers::pi_v<float>}, shining_along({0, -1, 0}));
        scene.assign(key, "false");
        return radiance_of(scene, view_from_above(1)).at(16, 16).r;
    };
    EXPECT_NEAR(radiance_with("shadows.enabled"), 2.25f, 0.01f);
    EXPECT_NEAR(radiance_with("floor.mesh.receives_sky"), 2.0f, 0.01f);
    EXPECT_NEAR(radiance_with("floor.mesh.receives_lights"), 0.5f, 0.01f);
}

}  // namespace
}  // namespace lambent::test
