// The light that rays gather: the sky's occlusion, reflections, and what is seen through glass.
#include <gtest/gtest.h>

#include <algorithm>

#include <numbers>

#include "support/checks.h"
#include "support/pictures.h"
#include "support/rendering.h"

namespace lambent::test {
namespace {

Frame render(Scene& scene, const Viewpoint& viewpoint, Size size = {16, 16}, bool in_motion = false) {
    return renderer().render(scene,
                             {.size = size, .viewpoint = viewpoint, .output = Output::linear, .in_motion = in_motion});
}

// Samples are averaged without being jittered.
void take_samples(Scene& scene, int samples) {
    scene.settings.samples = samples;
    scene.settings.noise = 1e-9f;
}

// A disc of radius r at a height h covers r^2 / (r^2 + h^2) of what a level surface under its middle sees.
TEST(SkyOcclusion, ADiscHidesItsFormFactorOfTheSky) {
    Scene scene = furnace_scene(1.0f);
    scene.settings.sky.occlusion = scene.settings.ssao.enabled = true;
    take_samples(scene, 32);
    scene.add("floor", square_of(10), matte);
    scene.add("disc", Shape{.kind = ShapeKind::cylinder, .radius = 1.5f, .height = 0.001f}, Transform{{0, 1, 0}},
              matte);
    const Viewpoint close = view_from({0, 0.5, 0.01}, {0, 0, 0}, {.fov = 5.0f});
    constexpr double open = 1.0 / (1.0 + 1.5 * 1.5);
    EXPECT_NEAR(mean_of(render(scene, close).radiance).r, open, 0.01);
    for (int frame = 0; frame < 8; ++frame) render(scene, close, {32, 32}, true);
    EXPECT_NEAR(mean_of(render(scene, close, {32, 32}, true).radiance).r, open, 0.03);
}

TEST(SkyOcclusion, AMirrorLosesTheSkyOnlyWhereItIsHidden) {
    Scene scene = furnace_scene(1.0f);
    scene.settings.sky.occlusion = true;
    scene.add("floor", square_of(10), chrome);
    scene.add("shelf", square_of(10), Transform{{5, 2, 0}}, matte);
    const HdrImage image = render(scene, view_from({0, 1, 0.01}, {0, 0, 0})).radiance;
    EXPECT_NEAR(image.at(3, 8).r, 1.0f, 0.02f);
    EXPECT_NEAR(image.at(12, 8).r, 0.0f, 0.02f);
}

// The eye faces a mirror, and has a red wall on its left and a lit one on its right, both behind it.
Scene hall_of_one_mirror() {
    Scene scene = dark_scene();
    scene.add("mirror", square_of(20), chrome, upright_at({0, 0, -1}));
    const DQuat facing_away = angleAxis(-0.5 * std::numbers::pi, DVec3(1, 0, 0));
    scene.add("left", square_of(20), flat({1, 0, 0}), Transform{{-10, 0, 2}, facing_away});
    scene.add("right", square_of(20), matte, Transform{{10, 0, 2}, facing_away});
    scene.add("lamp", Light{.kind = LightKind::point, .intensity = std::numbers::pi_v<float>, .range = 1000.0f},
              Transform{{1, 0, 1}});
    return scene;
}

TEST(TracedReflections, AMirrorShowsWhatIsBehindTheCameraOnEveryBackEnd) {
    Scene scene = hall_of_one_mirror();
    for (const auto& [mode, backend] :
         {std::pair{"rays", "bvh"}, {"hybrid", "bvh"}, {"rays", "query"}, {"rays", "pipeline"}}) {
        scene.assign("reflections.mode", mode);
        scene.assign("rays.backend", backend);
        if (!std::ranges::contains(ray_backends(), scene.settings.rays.backend)) continue;
        // The rays of the outer pixels meet the walls a metre from the middle.
        const Frame frame =
            render(scene, view_from({0, 0, 0}, {0, 0, -1}, {.fov = 2 * glm::degrees(std::atan(0.125f))}), {3, 1});
        EXPECT_TRUE(near(frame.radiance.at(0, 0), {1, 0, 0, 1}, 0.02)) << mode << ' ' << backend;
        EXPECT_TRUE(near(frame.radiance.at(2, 0), {1, 1, 1, 1}, 0.02)) << mode << ' ' << backend;
        EXPECT_EQ(frame.stats.reflections.traced, 3);
    }
}

TEST(TracedReflections, HybridTracesOnlyWhatTheScreenLacksAndKeepsToItsBudget) {
    Scene scene = dark_scene();
    scene.add("floor", square_of(20), chrome);
    scene.add("wall", Shape{.size = {2, 2, 0.1f}}, flat({0, 1, 0}), Transform{{0, 1, -2}});
    scene.add("lamp", Light{.kind = LightKind::point, .intensity = 0.0f});
    scene.settings.reflections = {.mode = ReflectionMode::rays, .miss = {.sky = {0, 0, 0.5f}}};
    const Viewpoint viewpoint = view_from({0, 1, 3}, {0, 0, -2}, {.fov = 50.0f});
    const auto draw = [&] { return renderer().render(scene, {.size = {64, 64}, .viewpoint = viewpoint}); };
    const Frame traced = draw();
    EXPECT_GT(traced.image.at(2, 60).b, 100);
    scene.settings.reflections.mode = ReflectionMode::hybrid;
    const Frame hybrid = draw();
    EXPECT_LT(differing_pixels(hybrid.image, traced.image), 64);
    EXPECT_GT(hybrid.stats.reflections.marched, 200);
    EXPECT_EQ(hybrid.stats.reflections.marched + hybrid.stats.reflections.traced, traced.stats.reflections.traced);

    scene.settings.reflections.budget = 0.125f;
    const auto [marched, queued, dropped] = draw().stats.reflections;
    EXPECT_LE(queued, 512);
    EXPECT_GT(queued, 384);
    EXPECT_EQ(queued + dropped, hybrid.stats.reflections.traced);
}

Scene scene_with_traced_glass() {
    Scene scene = dark_scene();
    scene.settings.refraction.mode = RefractionMode::rays;
    return scene;
}

// Its own thickness counts for nothing.
Material solid_glass(float specular = 0.0f) {
    return {.roughness = 0.0f,
            .specular = specular,
            .transmission = 1.0f,
            .thickness = 9.0f,
            .attenuation_color = {1, 0.5f, 0.25f},
            .attenuation_distance = 1.0f};
}

TEST(TracedGlass, ASlabShiftsAndAbsorbsByItsRealThickness) {
    constexpr double thickness = 0.5;
    constexpr double incidence = 0.8;
    const double inside = std::asin(std::sin(incidence) / 1.5);
    const double path = thickness / std::cos(inside);
    Scene scene = scene_with_traced_glass();
    scene.add("spot", square_of(0.25f), flat(Vec3(1.0f)), Transform{{-path * std::sin(incidence - inside), -3, 0}});
    scene.add("slab", Shape{.size = {4, thickness, 4}}, solid_glass(),
              Transform{.rotation = angleAxis(-incidence, DVec3(0, 0, 1))});
    const HdrImage image = render(scene, view_from_above(1.0f), {64, 64}).radiance;
    EXPECT_TRUE(near(centroid_of(image, 0), {32, 32}, 0.6));
    EXPECT_TRUE(near(image.at(32, 32), {1, std::pow(0.5, path), std::pow(0.25, path), 1}, 0.01));
}

// Light that enters the top of a cube meets its side past the critical angle, and so comes out of the bottom.
TEST(TracedGlass, ReflectsTotallyInside) {
    Scene scene = scene_with_traced_glass();
    scene.add("cube", Shape{}, solid_glass());
    scene.add("left", square_of(20), flat({1, 0, 0}), Transform{{-10, -3, 0}});
    scene.add("right", square_of(20), flat({0, 1, 0}), Transform{{10, -3, 0}});
    const HdrImage image = render(scene, view_from({-1.7, 2.5, 0}, {0.3, 0.5, 0}, {.fov = 1.0f}), {1, 1}).radiance;
    EXPECT_TRUE(near(image.at(0, 0), {1, 0, 0, 1}, 0.01));
}

TEST(TracedGlass, ReflectsWhatIsBehindTheCameraByFresnelsTerm) {
    Scene scene = scene_with_traced_glass();
    scene.add("slab", Shape{.size = {4, 50, 4}}, solid_glass(1.0f), Transform{{0, -25, 0}});
    scene.add("ceiling", square_of(20), flat({0, 0, 1}), Transform{{0, 20, 0}});
    EXPECT_NEAR(mean_of(render(scene, view_from_above(1.0f)).radiance).b, 0.04, 0.003);
}

TEST(Stills, StopOnceTheyHaveSettled) {
    Scene scene = furnace_scene(1.0f);
    scene.settings.sky.occlusion = true;
    scene.settings.samples = 200;
    scene.add("floor", square_of(10), matte);
    const Viewpoint viewpoint = view_from({0, 0.5, 0.01}, {0, 0, 0});
    scene.settings.noise = 0.01f;
    const Frame open = render(scene, viewpoint);
    EXPECT_LT(open.stats.samples, 10);
    EXPECT_NEAR(mean_of(open.radiance).r, 1.0, 0.01);

    scene.add("roof", square_of(2), Transform{{0, 1, 0}}, matte);
    const std::size_t samples = render(scene, viewpoint).stats.samples;
    EXPECT_GT(samples, 10);
    scene.settings.noise /= 1.5f;
    EXPECT_GT(render(scene, viewpoint).stats.samples, 1.5 * static_cast<double>(samples));
}

}  // namespace
}  // namespace lambent::test
