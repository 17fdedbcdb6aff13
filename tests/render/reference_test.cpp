// The path tracer, against what physics says.
#include <gtest/gtest.h>

#include <algorithm>
#include <numbers>

#include "support/checks.h"
#include "support/folder.h"
#include "support/rendering.h"

namespace lambent::test {
namespace {

constexpr float pi = std::numbers::pi_v<float>;

Scene traced(Scene scene, int samples) {
    scene.settings.path_tracing = {.enabled = true, .noise = 0.0f, .bounces = 256, .clamp = 0.0f};
    scene.settings.samples = samples;
    return scene;
}

// Around the origin, from above.
Vec3 ground_radiance(Scene& scene) {
    return mean_of(radiance_of(scene, {look_at({0, 0.4, 0.01}, {0, 0, 0}), {.fov = 0.5f}}, {8, 8}));
}

TEST(PathTracer, AGlowingRoomReachesItsEmissionOverWhatItAbsorbs) {
    Scene scene = traced(dark_scene(), 64);
    const Vec3 albedo(0.2f, 0.5f, 0.8f);
    scene.add("room", Shape{.size = {2, 3, 4}},
              Material{.base_color = albedo, .emissive = Vec3(0.3f), .double_sided = true, .specular = 0.0f});
    for (const RayBackend backend : ray_backends()) {
        scene.settings.rays.backend = backend;
        const Vec3 seen = mean_of(radiance_of(scene, view_from({0.2, 0.1, 1}, {0, 0, -1}), {16, 16}));
        EXPECT_TRUE(near(seen * (1.0f - albedo) / 0.3f, {1, 1, 1}, 0.015)) << std::to_underlying(backend);
    }
}

TEST(PathTracer, EveryLayerVanishesInTheWhiteFurnace) {
    const std::pair<const char*, Material> layers[] = {
        {"matte", matte},
        {"plastic", {}},
        {"metal", {.metallic = 1}},
        {"clear coat", {.clearcoat = 1, .clearcoat_roughness = 0.3f}},
        {"sheen", {.sheen_color = Vec3(1.0f), .sheen_roughness = 0.5f}},
        {"thin glass", {.transmission = 1}},
        {"solid glass", {.transmission = 1, .thickness = 1}},
        {"dispersion", {.transmission = 1, .thickness = 1, .dispersion = 5}},
        {"diffuse transmission", {.diffuse_transmission = 0.5f}},
        {"iridescence", {.metallic = 1, .iridescence = 1}},
        {"anisotropy", {.metallic = 1, .anisotropy = 0.6f}},
        {"blend", {.alpha = 0.5f, .alpha_mode = AlphaMode::blend}}};
    Scene scene = traced(furnace_scene(0.5f), 64);
    scene.settings.background.mode = BackgroundMode::sky;
    // All are in one scene, and so in one pipeline. What vanishes hides nothing from its neighbours.
    std::vector<Entity> balls;
    for (const auto& [name, material] : layers)
        balls.push_back(
            scene.add(name, Shape{.kind = ShapeKind::sphere}, material, Transform{{100.0 * balls.size(), 0, 0}}));
    for (const float roughness : {0.05f, 0.5f, 1.0f}) {
        for (const Entity ball : balls) {
            scene.edit<Material>(ball).roughness = roughness;
            const DVec3 middle = scene.get<Transform>(ball)->translation;
            const Viewpoint filled = view_from(middle + DVec3(0, 0, 3), middle, {.fov = 13.0f});
            EXPECT_TRUE(near(mean_of(radiance_of(scene, filled, {16, 16})), DVec3(0.5), 0.0125))
                << scene.name(ball) << " at roughness " << roughness;
        }
    }
    scene.edit<Material>(balls[0]).base_color = Vec3(0.5f);
    EXPECT_TRUE(near(mean_of(radiance_of(scene, view_from({0, 0, 3}, {0, 0, 0}, {.fov = 13.0f}))), DVec3(0.25), 0.005))
        << "the balls are there";
}

TEST(PathTracer, ASmallBrightPatchOfSkyGivesItsIrradiance) {
    HdrImage sky({64, 32}, Vec4(0, 0, 0, 1));
    sky.at(20, 8) = {1000, 1000, 1000, 1};
    Scene scene = traced(dark_scene(), 64);
    scene.settings.sky = {.panorama = make_asset(sky), .rotation = 70.0f};
    scene.add("floor", square_of(4), matte);
    const float from_zenith = pi * 8.5f / 32;
    const float solid_angle = (pi / 32) * (pi / 32) * std::sin(from_zenith);
    const float expected = 1000 * solid_angle * std::cos(from_zenith) / pi;
    EXPECT_NEAR(ground_radiance(scene).g, expected, 0.015f * expected);
}

TEST(PathTracer, AGlowingBallLightsAsALampOfItsSizeDoes) {
    // A ball of radiance L fills (r / d)^2 of the projected hemisphere.
    constexpr float radius = 0.5f;
    constexpr float expected = 8.0f * radius * radius / 4.0f;
    Scene glowing = traced(dark_scene(), 64);
    glowing.add("floor", square_of(4), matte);
    glowing.add("ball", Shape{.kind = ShapeKind::sphere, .radius = 1},
                Transform{.translation = {0, 2, 0}, .scale = DVec3(radius)},
                Material{.base_color = Vec3(0.0f), .emissive = Vec3(8.0f), .specular = 0.0f});
    EXPECT_NEAR(ground_radiance(glowing).g, expected, 0.03f * expected);

    Scene lit = traced(dark_scene(), 16);
    lit.add("floor", square_of(4), matte);
    const Entity lamp = lit.add("lamp", Transform{{0, 2, 0}},
                                Light{.kind = LightKind::point, .intensity = 8.0f * pi * radius * radius});
    for (const float size : {0.0f, radius}) {
        lit.edit<Light>(lamp).source_radius = size;
        EXPECT_NEAR(ground_radiance(lit).g, expected, 0.01f * expected);
    }
}

TEST(PathTracer, APenumbraIsWhatTheEdgeLeavesOfTheSunsDisc) {
    Scene scene = traced(dark_scene(), 256);
    scene.add("floor", square_of(4), matte);
    const Entity roof = scene.add("roof", square_of(20), Material{.base_color = Vec3(0.0f), .specular = 0.0f});
    const Entity sun = scene.add("sun", Light{.intensity = pi, .angular_radius = 3.0f}, shining_along({0, -1, 1e-6}));
    const double half_width = 5.0 * std::tan(glm::radians(3.0));
    for (const double open : {-1.05, -0.5, 0.0, 0.5, 1.05}) {
        scene.edit<Transform>(roof).translation = {10.0 + open * half_width, 5, 0};
        const double x = std::clamp(open, -1.0, 1.0);
        EXPECT_NEAR(ground_radiance(scene).g, 0.5 + (x * std::sqrt(1.0 - x * x) + std::asin(x)) / pi, 0.01) << open;
    }
    scene.edit<Light>(sun).angular_radius = 0.0f;
    scene.edit<Transform>(roof).translation.x = 9.98;
    EXPECT_EQ(ground_radiance(scene).g, 0.0f);
    scene.edit<Light>(sun).casts_shadows = false;
    EXPECT_NEAR(ground_radiance(scene).g, 1.0f, 1e-3f);
}

TEST(PathTracer, ASlabPassesAllItsInnerReflections) {
    Scene scene = traced(dark_scene(), 256);
    const DVec3 tint(0.9, 0.6, 0.3);
    scene.add("screen", square_of(4), flat(Vec3(1.0f)));
    scene.add("slab", Shape{.size = {2, 0.1f, 2}}, Transform{{0, 0.2, 0}},
              Material{.roughness = 0,
                       .transmission = 1,
                       .thickness = 7,
                       .attenuation_color = tint,
                       .attenuation_distance = 0.1f});
    EXPECT_TRUE(near(ground_radiance(scene), 0.96 * 0.96 * tint / (1.0 - 0.04 * 0.04 * tint * tint), 0.01));
}

TEST(PathTracer, SunsLightAFloorThroughAPaneOnce) {
    Scene scene = traced(dark_scene(), 64);
    scene.settings.path_tracing.bounces = 2;
    scene.add("floor", square_of(4), Material{.base_color = Vec3(0.1f), .specular = 0.0f});
    const Entity sun = scene.add("sun", Light{.intensity = pi}, shining_along({0, -1, 0.1}));
    const Entity pane = scene.add("pane", square_of(40), Transform{{0, 1, 0}},
                                  Material{.base_color = {1, 0.5f, 0}, .specular = 0.0f, .transmission = 1});
    const auto expect_tinted = [&] {
        scene.edit<Transform>(pane).translation.y = -1.0;
        const Vec3 open = ground_radiance(scene);
        scene.edit<Transform>(pane).translation.y = 1.0;
        EXPECT_TRUE(near(ground_radiance(scene) / open, {1, 0.5, 0}, 0.02));
    };
    expect_tinted();

    // One that is painted in the sky.
    HdrImage sky({256, 128}, Vec4(0, 0, 0, 1));
    sky.at(20, 30) = {1e4f, 1e4f, 1e4f, 1};
    scene.settings.sky = {.panorama = make_asset(sky)};
    scene.edit<Light>(sun).intensity = 0.0f;
    expect_tinted();
}

TEST(PathTracer, AUsersBxdfIsIntegratedOverTheSky) {
    const Folder folder;
    Scene scene = traced(furnace_scene(1.0f), 64);
    scene.add("floor", square_of(4), Material{.shader = load_shader(folder.write("cubed.wshader", R"(
        void surface(in SurfaceInput i, inout SurfaceOutput o) { o.custom.x = 0.2; }
        vec3 bxdf(in SurfaceOutput s, vec3 v, vec3 l) { return vec3(s.custom.x * pow(max(dot(s.normal, l), 0.0), 3.0)); })"))});
    EXPECT_NEAR(ground_radiance(scene).g, 0.2f * pi / 2, 0.004f);
}

TEST(PathTracer, BlendedAlphaIsCoverageAndBackFacesAreCulled) {
    Scene scene = traced(dark_scene(), 64);
    scene.add("veil", square_of(4),
              Material{.base_color = {1, 0, 0}, .alpha = 0.25f, .alpha_mode = AlphaMode::blend, .unlit = true});
    EXPECT_TRUE(near(radiance_of(scene, view_from_above(1), {8, 8}).at(4, 4), {0.25, 0, 0, 0.25}, 0.03));
    EXPECT_EQ(radiance_of(scene, view_from({0, -1, 0.1}, {0, 0, 0}), {8, 8}).at(4, 4), Vec4(0.0f));
}

TEST(PathTracer, StopsOnceItHasSettledAndRepeatsExactly) {
    Scene scene = furnace_scene(0.5f);
    apply_quality(scene.settings, Quality::reference);
    scene.add("floor", square_of(4), matte);
    scene.add("box", Shape{}, Material{.base_color = Vec3(0.1f)});
    std::vector<float> progress;
    const RenderOptions options{
        .size = {20, 12}, .output = Output::linear, .on_progress = [&](float done) { progress.push_back(done); }};
    const auto rounds_at = [&](float noise) {
        scene.settings.path_tracing.noise = noise;
        return std::ranges::count(renderer().render(scene, options).stats.passes, "paths", &FrameStats::Pass::name);
    };
    const auto loose = rounds_at(0.05f);
    EXPECT_TRUE(std::ranges::is_sorted(progress));
    EXPECT_EQ(progress.back(), 1.0f);
    EXPECT_LT(loose, rounds_at(0.001f));
    EXPECT_EQ(renderer().render(scene, options).radiance.pixels, renderer().render(scene, options).radiance.pixels);
}

}  // namespace
}  // namespace lambent::test
