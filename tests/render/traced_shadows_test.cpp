// Shadows by rays, and the caustics that take their place behind lenses.
#include <gtest/gtest.h>

#include <algorithm>
#include <numbers>

#include "support/checks.h"
#include "support/rendering.h"

namespace lambent::test {
namespace {

constexpr float pi = std::numbers::pi_v<float>;
constexpr Size size{64, 64};

// Lit, its floor has a radiance of 1. The camera is under all that is higher than 0.2 m, and sees 2 m of the floor.
class TracedShadows : public testing::Test {
protected:
    TracedShadows() {
        scene.settings.shadows.method = ShadowMethod::rays;
        scene.add("floor", square_of(8), matte);
        viewpoint.pose.translation.y = 0.2;
    }

    HdrImage still() { return radiance_of(scene, viewpoint, size); }
    HdrImage after_frames(int count) {
        const RenderOptions moving{.size = size, .viewpoint = viewpoint, .output = Output::linear, .in_motion = true};
        while (--count > 0) renderer().render(scene, moving);
        return renderer().render(scene, moving).radiance;
    }
    Entity add_roof(double edge, const Material& material = {}) {
        return scene.add("roof", square_of(20), Transform{{10.0 + edge, 5, 0}}, material);
    }

    static double x_of(std::uint32_t column) { return 2.0 * (column + 0.5) / size.width - 1.0; }
    static Vec3 mean_of_column(const HdrImage& image, std::uint32_t column) {
        Vec3 sum(0.0f);
        for (std::uint32_t y = 0; y < size.height; ++y) sum += Vec3(image.at(column, y));
        return sum / static_cast<float>(size.height);
    }
    // Of a disc, on one side of a chord that far from its middle, in radii.
    static double share_of_disc(double offset) {
        const double x = std::clamp(offset, -1.0, 1.0);
        return 0.5 + (x * std::sqrt(1.0 - x * x) + std::asin(x)) / pi;
    }

    Scene scene = dark_scene();
    Entity sun = scene.add("sun", Light{.intensity = pi}, shining_along({0, -1, 1e-6}));
    Viewpoint viewpoint = view_from_above(2);
};

TEST_F(TracedShadows, APenumbraHasItsGeometricWidth) {
    add_roof(0.0);
    const HdrImage hard = still();
    EXPECT_NEAR(mean_of_column(hard, 31).g, 1.0f, 1e-3f);
    EXPECT_EQ(mean_of_column(hard, 32).g, 0.0f);

    scene.edit<Light>(sun).angular_radius = 8.0f;
    for (const HdrImage& soft : {still(), after_frames(8)}) {
        for (std::uint32_t column = 2; column < size.width; column += 6) {
            const double expected = share_of_disc(-x_of(column) / (5.0 * std::tan(glm::radians(8.0))));
            EXPECT_NEAR(mean_of_column(soft, column).g, expected, 0.03) << column;
        }
    }
}

TEST_F(TracedShadows, ALampsPenumbraFollowsItsRadius) {
    scene.destroy(sun);
    scene.add("lamp", Transform{{0, 10, 0}},
              Light{.kind = LightKind::point, .intensity = 100 * pi, .source_radius = 0.6f});
    add_roof(0.0);
    // Halfway up, the edge throws the lamp's own size on the floor.
    const HdrImage image = still();
    for (std::uint32_t column = 2; column < size.width; column += 6)
        EXPECT_NEAR(mean_of_column(image, column).g, share_of_disc(-x_of(column) / 0.6), 0.03) << column;
}

TEST_F(TracedShadows, ATintedSlabsShadowHasItsColourAndEconomyKeepsIt) {
    const DVec3 tint(0.8, 0.5, 0.2);
    scene.add("slab", Shape{.size = {1, 0.2f, 4}}, Transform{{0.4, 2, 0}},
              Material{.transmission = 1, .thickness = 1, .attenuation_color = tint, .attenuation_distance = 0.2f});
    for (const bool economy : {false, true}) {
        scene.settings.shadows.economy = economy;
        const HdrImage image = still();
        for (std::uint32_t column = 0; column < size.width; ++column) {
            const bool is_under = std::abs(x_of(column) - 0.4) < 0.5;
            EXPECT_TRUE(near(mean_of_column(image, column), is_under ? 0.96 * 0.96 * tint : DVec3(1.0), 0.003))
                << column;
        }
    }
}

TEST_F(TracedShadows, AMovedObjectLeavesNoGhostAfterEightFrames) {
    scene.edit<Light>(sun).angular_radius = 1.0f;
    const Entity box = scene.add("box", Shape{.size = {0.8f, 0.1f, 4}}, Transform{{-0.5, 2, 0}});
    EXPECT_LT(mean_of_column(after_frames(12), 16).g, 0.01f);
    scene.edit<Transform>(box).translation.x = 0.5;
    const HdrImage image = after_frames(8);
    for (std::uint32_t column = 0; column < 28; ++column) EXPECT_GT(mean_of_column(image, column).g, 0.98f) << column;
    EXPECT_LT(mean_of_column(image, 48).g, 0.01f);
}

TEST_F(TracedShadows, InMotionAPenumbraIsSmootherThanOneFramesRays) {
    scene.edit<Light>(sun).angular_radius = 8.0f;
    scene.settings.shadows.rays = 1;
    add_roof(0.0);
    after_frames(1);
    HdrImage image;
    for (int frame = 0; frame < 10; ++frame) {
        viewpoint.pose.translation.z += 0.021;
        image = after_frames(1);
    }
    // One ray is off by a half there.
    for (std::uint32_t y = 0; y < size.height - 12; ++y) EXPECT_NEAR(image.at(32, y).g, 0.5f, 0.15f) << y;
}

TEST_F(TracedShadows, LightsPastTheBudgetKeepTheirMaps) {
    scene.settings.shadows.ray_lights = 1;
    scene.edit<Light>(sun).color = {1, 0, 0};
    scene.add("second", Light{.color = {0, 1, 0}, .intensity = pi}, shining_along({0, -1, 1e-6}));
    scene.add("veil", square_of(20), Transform{{0, 3, 0}}, Material{.alpha = 0.5f, .alpha_mode = AlphaMode::blend});
    add_roof(0.0);
    const HdrImage image = still();
    EXPECT_TRUE(near(mean_of_column(image, 8), {0.5, 1, 0}, 0.01)) << "only rays see the veil";
    EXPECT_TRUE(near(mean_of_column(image, 56), {0, 0, 0}, 0.01));
}

class Caustics : public TracedShadows {
protected:
    static constexpr double radius = 0.5;

    Caustics() {
        scene.settings.shadows.method = ShadowMethod::maps;
        scene.settings.caustics = {.enabled = true, .photons = 32768};
    }

    // In lux times square metres over pi, within a circle about the middle.
    static double flux_within(const HdrImage& image, double reach) {
        double sum = 0.0;
        for (std::uint32_t y = 0; y < size.height; ++y) {
            for (std::uint32_t x = 0; x < size.width; ++x)
                sum += std::hypot(x_of(x), x_of(y)) < reach ? image.at(x, y).g : 0.0;
        }
        return sum * 4.0 / size.area();
    }

    Entity ball = scene.add("ball", Shape{.kind = ShapeKind::sphere, .radius = radius}, Transform{{0, 0.75, 0}},
                            Material{.roughness = 0, .specular = 0, .transmission = 1, .thickness = 1});
};

TEST_F(Caustics, ABallLensFocusesWhereOpticsSaysAndKeepsItsFlux) {
    // Behind a stop it has next to no aberration, and its focal length is n R / (2 (n - 1)).
    constexpr double stop = 0.15;
    for (const DVec3& side : {DVec3(1, 0, 0), DVec3(-1, 0, 0), DVec3(0, 0, 1), DVec3(0, 0, -1)})
        scene.add("stop", square_of(4), Transform{(2.0 + stop) * side + DVec3(0, 3, 0)});
    const auto peak_at = [&](double height) {
        scene.edit<Transform>(ball).translation.y = height;
        const HdrImage image = still();
        EXPECT_NEAR(flux_within(image, 1.0), 4.0 * stop * stop, 0.1 * 4.0 * stop * stop) << height;
        return flux_within(image, 0.05);
    };
    viewpoint.pose.translation.y = 0.01;
    const double focused = peak_at(1.5 * radius);
    EXPECT_GT(focused, 0.6 * 4.0 * stop * stop);
    EXPECT_GT(focused, 1.2 * peak_at(1.05 * radius));
    EXPECT_GT(focused, 1.2 * peak_at(2.0 * radius));
}

TEST_F(Caustics, WhatTheyAddTheShadowGivesUp) {
    const double open = pi * 0.95 * 0.95;
    const double ball_area = pi * radius * radius;
    EXPECT_NEAR(flux_within(still(), 0.95), open, 0.1 * ball_area);
    EXPECT_LT(still().at(32 + 13, 32).g, 0.3f) << "around the focus it is dark";

    scene.destroy(sun);
    const Entity lamp = scene.add("lamp", Transform{{0, 8, 0}}, Light{.kind = LightKind::point, .intensity = 64 * pi});
    const double bent = flux_within(still(), 0.95);
    scene.edit<Light>(lamp).casts_shadows = false;
    EXPECT_NEAR(bent, flux_within(still(), 0.95), 0.1 * ball_area);
}

TEST_F(Caustics, FollowASkinnedLens) {
    Geometry lens = make_geometry(*scene.get<Shape>(ball));
    lens.joint_weights.assign(lens.positions.size(), {0, 1.0f});
    const Entity joint = scene.add("joint");
    scene.add("lens", mesh_of(lens), Material(*scene.get<Material>(ball)), Skin{{joint}, {Mat4(1.0f)}});
    scene.destroy(ball);
    for (const std::uint32_t column : {20u, 40u}) {
        scene.edit<Transform>(joint).translation = {x_of(column), 0.75, x_of(32)};
        EXPECT_GT(still().at(column, 32).g, 10.0f);
    }
}

TEST_F(Caustics, ShowThroughGlassThatRaysRefract) {
    const double expected = flux_within(still(), 0.4);
    scene.settings.refraction.mode = RefractionMode::rays;
    Mesh pane = mesh_of(make_geometry(square_of(4)));
    pane.casts_shadows = false;
    scene.add("pane", pane, Transform{{0, 0.1, 0}}, Material{.roughness = 0, .specular = 0, .transmission = 1});
    EXPECT_NEAR(flux_within(still(), 0.4), expected, 0.05 * expected);
}

TEST_F(Caustics, AreTheSameFarFromTheOrigin) {
    const HdrImage expected = still();
    const DVec3 far_out(6e6, 2e5, -4e6);
    for (const Entity entity : scene.all<Shape>()) scene.edit<Transform>(entity).translation += far_out;
    viewpoint.pose.translation += far_out;
    const HdrImage image = still();
    for (const double reach : {0.05, 0.2}) EXPECT_NEAR(flux_within(image, reach), flux_within(expected, reach), 0.002);
}

TEST_F(Caustics, AMaterialMayOptOut) {
    scene.settings.shadows.method = ShadowMethod::rays;
    EXPECT_GT(still().at(32, 32).g, 10.0f);
    scene.edit<Material>(ball).caustics = CausticMode::off;
    EXPECT_NEAR(still().at(32, 32).g, 1.0f, 0.01f);
}

TEST_F(Caustics, AStillOnesBrightnessDoesNotDrift) {
    const double expected = flux_within(still(), 0.4);
    for (const int frames : {1, 4, 20})
        EXPECT_NEAR(flux_within(after_frames(frames), 0.4), expected, 0.03 * expected) << frames;
}

}  // namespace
}  // namespace lambent::test
