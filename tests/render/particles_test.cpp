#include "scene/particles.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <numbers>

#include "support/checks.h"
#include "support/rendering.h"

namespace lambent::test {
namespace {

std::vector<Particle> at_time(const Emitter& emitter, double time) {
    EmitterPath path;
    path.add(time, DMat4(1.0), 1);
    return simulate(emitter, path, time);
}

// One particle, born at time 0 and standing still.
Emitter single(Vec4 color = Vec4(1)) {
    return {.rate = 0, .burst = 1, .speed = Vec2(0), .colors = {color}, .sizes = {1}};
}

TEST(Particles, AreAsManyAsRateBurstsAndLifetimeMake) {
    EXPECT_EQ(at_time({.rate = 100}, 0.005).size(), 200u);
    EXPECT_EQ(at_time({.rate = 100, .prewarm = false}, 0.505).size(), 51u);
    EXPECT_EQ(at_time({.rate = 100, .start = 1, .duration = 0.5f}, 2).size(), 50u);
    EXPECT_EQ(at_time({.rate = 0, .burst = 7, .burst_interval = 0.5f}, 9.1).size(), 28u);
    EXPECT_EQ(at_time({.rate = 0, .burst = 7}, 2.1).size(), 0u);
    EXPECT_TRUE(refuses([] { at_time({.rate = 1e7f}, 0); }, {"more than"}));
}

TEST(Particles, FollowNewtonWithDrag) {
    for (const float drag : {0.0f, 0.004f, 1.5f}) {
        Emitter emitter = single();
        emitter.speed = Vec2(5);
        emitter.spread = 0;
        emitter.force = {1, -9.8f, 0};
        emitter.drag = drag;
        DVec3 position(0.0);
        DVec3 velocity(0, 5, 0);
        for (int step = 0; step < 15000; ++step) {
            velocity += 1e-4 * (DVec3(emitter.force) - double{drag} * velocity);
            position += 1e-4 * velocity;
        }
        EXPECT_TRUE(near(at_time(emitter, 1.5).at(0).position, position, 3e-3));
    }
}

TEST(Particles, FillTheirShapeByTheirSeedAndKeepTheirPlaces) {
    Emitter emitter{.shape = EmitterShape::sphere, .size = Vec3(2), .rate = 2500, .speed = Vec2(0)};
    const std::vector<Particle> particles = at_time(emitter, 1.0001);
    EXPECT_NEAR(std::ranges::count_if(particles, [](const Particle& one) { return length(one.position) < 0.5f; }),
                5000.0 / 8, 80);
    EXPECT_TRUE(std::ranges::contains(at_time(emitter, 1.5), particles.back().position, &Particle::position));
    emitter.seed = 1;
    EXPECT_NE(at_time(emitter, 1.0001).back().position, particles.back().position);
}

TEST(Particles, StayBehindAMovingEmitterUnlessTheyFollow) {
    EmitterPath path;
    for (const double time : {0.0, 0.5, 1.0}) path.add(time, Transform{{4 * time, 0, 0}}.matrix(), 2);
    Emitter emitter = single();
    emitter.start = 0.25;
    EXPECT_TRUE(near(simulate(emitter, path, 1).at(0).position, {-3, 0, 0}));
    emitter.follows = true;
    EXPECT_TRUE(near(simulate(emitter, path, 1).at(0).position, {0, 0, 0}));
}

Vec4 middle_of(Scene& scene) {
    return radiance_of(scene, view_from_above(2), {33, 33}).at(16, 16);
}

TEST(Particles, BlendOrAddAndFadeBeforeASurface) {
    const auto over_floor = [](double height, bool additive) {
        Scene scene = dark_scene();
        scene.add("floor", square_of(2), flat({0, 1, 0}));
        Emitter emitter = single({2, 0, 0, 0.5f});
        emitter.additive = additive;
        scene.add("puff", emitter, Transform{{0, height, 0}});
        return middle_of(scene);
    };
    EXPECT_TRUE(near(over_floor(1, false), {1, 0.5, 0, 1}, 0.01));
    EXPECT_TRUE(near(over_floor(1, true), {1, 1, 0, 1}, 0.01));
    EXPECT_TRUE(near(over_floor(0.25, false), {0.5, 0.75, 0, 1}, 0.01));
    EXPECT_TRUE(near(over_floor(-0.1, false), {0, 1, 0, 1}, 0.01));
}

TEST(Particles, PlayTheirSpriteOverLifeAndMayBeLit) {
    Image sheet({2, 1}, Rgba8(255, 0, 0, 255));
    sheet.at(1, 0) = {0, 0, 255, 255};
    Scene scene = dark_scene();
    Emitter emitter = single();
    emitter.columns = 2;
    const Entity puff = scene.add("puff", emitter, Material{.base_color_texture = {make_asset(sheet)}, .specular = 0});
    EXPECT_TRUE(near(middle_of(scene), {1, 0, 0, 1}, 0.01));
    scene.advance(1.5);
    scene.edit<Emitter>(puff).lit = true;
    scene.add("sun", Light{.intensity = 3 * std::numbers::pi_v<float>}, shining_along({0, -1, 0}));
    EXPECT_TRUE(near(middle_of(scene), {0, 0, 3, 1}, 0.03));
    scene.settings.view = ViewMode::normals;
    EXPECT_EQ(middle_of(scene).a, 0.0f);
}

}  // namespace
}  // namespace lambent::test
