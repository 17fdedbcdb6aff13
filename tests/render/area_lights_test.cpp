// Rectangles and discs, against the closed forms of their irradiance.
#include <numbers>
#include <random>

#include "support/checks.h"
#include "support/folder.h"
#include "support/rendering.h"

namespace lambent::test {
namespace {

constexpr double pi = std::numbers::pi;

// That of a parallel rectangle, from under one of its corners. The sides are over the distance.
double corner_form_factor(double x, double y) {
    const double across = std::hypot(1.0, x);
    const double along = std::hypot(1.0, y);
    return (x / across * std::atan(y / across) + y / along * std::atan(x / along)) / (2.0 * pi);
}

Transform facing_down(double height) {
    return {{0, height, 0}, glm::angleAxis(-pi / 2, DVec3(1, 0, 0))};
}

Vec3 ground_radiance(Scene& scene) {
    return mean_of(radiance_of(scene, {look_at({0, 0.3, 0.3}, {0, 0, 0}), {.fov = 0.5f}}, {16, 16}));
}

TEST(AreaLights, GiveTheirClosedFormIrradianceAtEveryQuality) {
    for (const Quality quality : qualities) {
        Scene scene = dark_scene();
        apply_quality(scene.settings, quality);
        scene.add("floor", square_of(8), matte);
        const Entity lamp = scene.add("lamp", facing_down(0.8));
        scene.set(lamp, Light{.kind = LightKind::rectangle, .intensity = 2, .size = {2, 1}});
        EXPECT_NEAR(ground_radiance(scene).g / (2 * 4 * corner_form_factor(1 / 0.8, 0.5 / 0.8)), 1.0, 0.02);
        scene.set(lamp, Light{.kind = LightKind::disc, .intensity = 2, .size = {2, 2}});
        EXPECT_NEAR(ground_radiance(scene).g / (2 / (1 + 0.8 * 0.8)), 1.0, 0.02);
        scene.edit<Transform>(lamp).rotation = glm::angleAxis(pi / 2, DVec3(1, 0, 0));
        EXPECT_EQ(ground_radiance(scene).g, 0.0f) << "its back is dark";
    }
}

TEST(AreaLights, InAnyPoseGiveWhatASumOverTheirFaceDoes) {
    std::mt19937 random(25);
    std::uniform_real_distribution<double> any(-1.0, 1.0);
    Scene scene = dark_scene();
    scene.settings.shadows.enabled = false;
    scene.add("floor", square_of(8), matte);
    const Entity lamp = scene.add("lamp", Light{.kind = LightKind::rectangle, .size = {1.5f, 1}});
    for (int trial = 0; trial < 12; ++trial) {
        // Many of them reach below the floor.
        Transform pose =
            look_at({1.5 + any(random), 0.5 + 0.5 * any(random), any(random)}, {0, any(random), any(random)});
        pose.rotation *= glm::angleAxis(3.0 * any(random), DVec3(0, 0, 1));
        pose.scale = {1.0 + 0.5 * any(random), 1.0, 1.0};
        scene.set(lamp, pose);
        double expected = 0.0;
        for (int i = 0; i < 100 * 100; ++i) {
            const glm::dvec2 place = (glm::dvec2(i % 100, i / 100) + 0.5) / 100.0 - 0.5;
            const DVec3 point(pose.matrix() * DVec4(1.5 * place.x, place.y, 0, 1));
            expected += std::max(point.y, 0.0) * std::max(dot(point, pose.rotation * DVec3(0, 0, 1)), 0.0) /
                        std::pow(dot(point, point), 2.0) * 1.5 * pose.scale.x / (100 * 100) / pi;
        }
        EXPECT_NEAR(ground_radiance(scene).g, expected, 0.02 * expected + 1e-4) << trial;
    }
}

TEST(AreaLights, LightAUsersBxdf) {
    const Folder folder;
    Scene scene = dark_scene();
    const auto file = folder.write(
        "a.wshader",
        "void surface(in SurfaceInput i, inout SurfaceOutput o) {}\n"
        "vec3 bxdf(in SurfaceOutput s, vec3 v, vec3 l) { return vec3(0.5 * max(dot(s.normal, l), 0.0) / PI); }");
    scene.add("floor", square_of(8), Material{.shader = load_shader(file)});
    scene.add("lamp", facing_down(0.8), Light{.kind = LightKind::rectangle, .size = {2, 1}});
    EXPECT_NEAR(ground_radiance(scene).g / (0.5 * 4 * corner_form_factor(1 / 0.8, 0.5 / 0.8)), 1.0, 0.04);
}

TEST(AreaLights, CastAPenumbraAsWideAsTheyAre) {
    for (const Quality quality : {Quality::fast, Quality::high}) {
        Scene scene = dark_scene();
        apply_quality(scene.settings, quality);
        scene.add("floor", square_of(8), matte);
        scene.add("lamp", facing_down(20), Light{.kind = LightKind::rectangle, .intensity = 300, .size = {2, 2}});
        const double open = ground_radiance(scene).g;
        const Entity roof = scene.add("roof", square_of(10), Material{.base_color = Vec3(0.0f), .specular = 0.0f});
        for (const double edge : {-0.6, -0.25, 0.0, 0.25, 0.6}) {
            scene.set(roof, Transform{{edge + 5, 10, 0}});
            EXPECT_NEAR(ground_radiance(scene).g / open, std::clamp(0.5 + edge, 0.0, 1.0), 0.03) << edge;
        }
    }
}

TEST(AreaLights, ShowInAMirrorAndToTheCameraOnlyIfAsked) {
    for (const Quality quality : {Quality::fast, Quality::high}) {
        Scene scene = dark_scene();
        apply_quality(scene.settings, quality);
        scene.add("floor", square_of(8), chrome);
        const Entity lamp =
            scene.add("lamp", look_at({0, 1, -2}, {0, 1, 0}), Light{.kind = LightKind::disc, .intensity = 0.5f});
        const Viewpoint view = view_from({0, 1, 4}, {0, 0, -2});
        const auto seen_at = [&](const DVec3& point) {
            const glm::uvec2 pixel(pixel_of(point, view, {64, 64}));
            return radiance_of(scene, view, {64, 64}).at(pixel.x, pixel.y);
        };
        EXPECT_NEAR(seen_at({0, -1, -2}).g, 0.5f, 0.03f);
        EXPECT_NEAR(seen_at({0.8, -1, -2}).g, 0.0f, 0.01f);
        EXPECT_EQ(seen_at({0, 1.1, -2}), Vec4(0.0f));
        scene.edit<Light>(lamp).visible = true;
        EXPECT_TRUE(near(seen_at({0, 1.1, -2}), {0.5, 0.5, 0.5, 1}, 0.001));
        EXPECT_EQ(seen_at({0.46, 1.46, -2}), Vec4(0.0f)) << "it is round";
    }
}

// Along a line that passes a small light at a distance h, the integral of cos / r^2 is 2 / h.
TEST(AreaLights, GlowInFog) {
    Scene scene = dark_scene();
    scene.settings.height_fog = {
        .enabled = true, .density = 1e-4f, .falloff = 0.0f, .anisotropy = 0.0f, .ambient = 0.0f, .distance = 100.0f};
    scene.add("lamp", facing_down(2), Light{.kind = LightKind::rectangle, .intensity = 1e6f, .size = Vec2(0.1f)});
    const HdrImage image = radiance_of(scene, view_from({0, 0, 50}, {0, 0, 0}, {.fov = 0.05f}), {8, 8});
    EXPECT_NEAR(image.at(4, 4).g / (1e-4 * 1e4 * (2.0 / 2.0) / (4 * pi)), 1.0, 0.04);
}

}  // namespace
}  // namespace lambent::test
