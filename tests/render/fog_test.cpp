#include <gtest/gtest.h>

#include <numbers>

#include "support/checks.h"
#include "support/rendering.h"

namespace lambent::test {
namespace {

// Along -Z from the origin, unless a direction is given.
Vec3 seen_ahead(Scene& scene, const DVec3& direction = {0, 0, -1}) {
    return radiance_of(scene, view_from(DVec3(0.0), direction, {.fov = 1}), {5, 5}).at(2, 2);
}

// Red is what gets through.
Scene red_wall_at(double distance) {
    Scene scene = dark_scene();
    scene.add("wall", square_of(100), upright_at({0, 0, -distance}),
              Material{.base_color = Vec3(0), .emissive = {1, 0, 0}, .specular = 0});
    return scene;
}

TEST(Fog, IsTheSameThroughAClearPane) {
    for (const bool is_lit : {false, true}) {
        Scene scene = red_wall_at(10.0);
        scene.settings.height_fog = {.enabled = is_lit, .density = 0.1f, .color = {0, 1, 0}, .ambient = 1};
        if (!is_lit) scene.settings.fog = {.mode = FogMode::exponential, .color = {0, 1, 0}, .density = 0.1f};
        const DVec3 open(seen_ahead(scene));
        EXPECT_NEAR(open.r, std::exp(-1.0), 0.01);
        scene.add("pane", square_of(1), upright_at({0, 0, -4}),
                  Material{.roughness = 0, .specular = 0, .transmission = 1});
        for (const TransparencyMethod method : {TransparencyMethod::avboit, TransparencyMethod::sorted}) {
            scene.settings.transparency.method = method;
            EXPECT_TRUE(near(seen_ahead(scene), open, 0.005)) << is_lit;
        }
    }
}

TEST(Fog, FollowsBeerLambert) {
    for (const double distance : {1.0, 7.0, 30.0}) {
        Scene scene = red_wall_at(distance);
        const auto expect = [&](FogMode mode, double through) {
            scene.settings.fog = {.mode = mode, .color = {0, 1, 0}, .density = 0.1f, .start = 2, .end = 12};
            EXPECT_TRUE(near(seen_ahead(scene), {through, 1 - through, 0}, 1e-3)) << distance;
        };
        expect(FogMode::exponential, std::exp(-0.1 * distance));
        expect(FogMode::exponential_squared, std::exp(-0.01 * distance * distance));
        expect(FogMode::linear, std::clamp((12 - distance) / 10, 0.0, 1.0));
    }
}

TEST(HeightFog, FollowsBeerLambertThroughItsDensity) {
    for (const double rise : {-0.5, 0.0, 0.001, 1.0}) {
        Scene scene = red_wall_at(10);
        scene.settings.height_fog = {
            .enabled = true, .density = 0.05f, .height = 1, .falloff = 0.2f, .color = {0, 1, 0}, .ambient = 2};
        double thickness = 0;
        for (int step = 0; step < 1000; ++step)
            thickness += 0.05 * std::exp(-0.2 * (rise * (step + 0.5) / 100 - 1)) * std::hypot(1.0, rise) / 100;
        const double through = std::exp(-thickness);
        EXPECT_TRUE(near(seen_ahead(scene, {0, rise, -1}), {through, 2 * (1 - through), 0}, 2e-3)) << rise;
    }
}

TEST(Fog, CoversABlendedPaneAtItsOwnDepth) {
    for (const bool by_height : {false, true}) {
        Scene scene = red_wall_at(20);
        scene.add("pane", square_of(1), upright_at({0, 0, -5}),
                  Material{.base_color = Vec3(0),
                           .alpha = 0.5f,
                           .emissive = {0, 0, 1},
                           .alpha_mode = AlphaMode::blend,
                           .specular = 0});
        scene.settings.fog = {by_height ? FogMode::off : FogMode::exponential, Vec3(0), 0.1f};
        scene.settings.height_fog = {.enabled = by_height, .density = 0.1f, .falloff = 0, .ambient = 0};
        EXPECT_TRUE(near(seen_ahead(scene), {0.5 * std::exp(-2.0), 0, 0.5 * std::exp(-0.5)}, 1e-3)) << by_height;
    }
}

// The fog's phase function is Henyey and Greenstein's.
TEST(HeightFog, ScattersTheSunBeforeTheSkyAllOverAWideView) {
    Scene scene = dark_scene();
    scene.add("far below", square_of(1), Transform{{0, -50, 0}});
    scene.add("sun", Light{.intensity = 2, .casts_shadows = false}, shining_along({0, 0, 1}));
    scene.settings.height_fog = {.enabled = true, .density = 0.1f, .falloff = 0, .anisotropy = 0.6f, .ambient = 0};
    scene.settings.height_fog.distance = 10;
    for (const bool is_traced : {false, true}) {
        scene.settings.path_tracing.enabled = is_traced;
        const HdrImage seen = radiance_of(scene, view_from(DVec3(0.0), {0, 0, -1}, {.fov = 90}), {15, 5});
        for (int x = 0; x < 15; ++x) {
            const double cosine = 1 / std::hypot(1.0, 0.4 * (x - 7));
            const double phase = (1 - 0.36) / (4 * std::numbers::pi * std::pow(1.36 - 1.2 * cosine, 1.5));
            EXPECT_NEAR(seen.at(x, 2).g / (2 * phase), 1 - std::exp(-1.0), 0.01) << is_traced << ' ' << x;
        }
    }
}

// A roof shades the far half of the ray, so only the near half scatters sunlight.
TEST(HeightFog, HasShaftsWhereTheSunGetsThrough) {
    Scene scene = red_wall_at(10);
    scene.add("sun", Light{.color = {0, 1, 0}, .intensity = 4 * std::numbers::pi_v<float>},
              shining_along({0.2, -1, 0}));
    scene.settings.height_fog = {
        .enabled = true, .density = 0.1f, .falloff = 0, .anisotropy = 0, .ambient = 0, .steps = 128};
    EXPECT_NEAR(seen_ahead(scene).g, 1 - std::exp(-1.0), 0.02);
    scene.add("roof", square_of(10), Transform{{0, 5, -10}});
    for (const bool is_traced : {false, true}) {
        scene.settings.path_tracing.enabled = is_traced;
        EXPECT_NEAR(seen_ahead(scene).g, 1 - std::exp(-0.5), 0.02) << is_traced;
    }
}

}  // namespace
}  // namespace lambent::test
