// Bounced light.
#include <gtest/gtest.h>

#include <numbers>

#include "support/checks.h"
#include "support/pictures.h"
#include "support/rendering.h"

namespace lambent::test {
namespace {

const Viewpoint inside = view_from({0.3, 1.2, 1.6}, {-0.5, 0.6, -2}, {.fov = 70.0f});

class Surfels : public testing::Test {
protected:
    Surfels() {
        scene.settings.gi.enabled = true;
        scene.settings.gi.surfels = 4096;
        scene.settings.gi.cell_size = 0.5f;
        scene.settings.samples = 8;
        scene.settings.noise = 1e-9f;
    }

    // Four metres across, with walls of 10 cm, on a floor that runs on under them.
    Entity add_room(const Material& material) {
        Instances walls{
            {{{0, -0.05, 0}, {1, 0, 0, 0}, {6, 0.1f, 6}}, {{0, 2.55, 0}, {1, 0, 0, 0}, {4.2f, 0.1f, 4.2f}}}};
        for (const double side : {-2.05, 2.05}) {
            walls.items.push_back({{side, 1.25, 0}, {1, 0, 0, 0}, {0.1f, 2.6f, 4.2f}});
            walls.items.push_back({{0, 1.25, side}, {1, 0, 0, 0}, {4.2f, 2.6f, 0.1f}});
        }
        return scene.add("room", Shape{}, material, walls);
    }

    Frame render(int frames_in_motion = 0, Size size = {32, 32}, const Viewpoint& viewpoint = inside) {
        const RenderOptions options{
            .size = size, .viewpoint = viewpoint, .output = Output::linear, .in_motion = frames_in_motion > 0};
        for (int frame = 1; frame < frames_in_motion; ++frame) renderer().render(scene, options);
        return renderer().render(scene, options);
    }

    double brightness(int frames_in_motion = 0) { return mean_of(render(frames_in_motion).radiance).r; }

    Scene scene = dark_scene();
};

Material glowing(float reflectance) {
    return {.base_color = Vec3(reflectance), .emissive = Vec3(1.0f), .specular = 0.0f};
}

TEST_F(Surfels, AClosedRoomThatGlowsReachesTheSumOfAllItsBounces) {
    const Entity room = add_room(glowing(0.7f));
    EXPECT_NEAR(brightness(), 1.0 / 0.3, 0.1 / 0.3);
    scene.set(room, glowing(0.5f));
    for (const auto& [key, value] : {std::pair{"gi.gather", "surfels"}, {"gi.lags", "true"}, {"gi.gather", "rays"}}) {
        scene.assign(key, value);
        EXPECT_NEAR(brightness(20), 2.0, 0.2) << key << ' ' << value;
    }
}

TEST_F(Surfels, LightTransparentSurfacesAndWhatReflectionsShow) {
    add_room(glowing(0.5f));
    scene.settings.reflections.mode = ReflectionMode::rays;
    const Viewpoint close = view_from({0, 1.2, 1.5}, {0, 1.2, 0}, {.fov = 20.0f});
    const Entity pane = scene.add("pane", square_of(0.6f), upright_at({0, 1.2, 0}), chrome);
    EXPECT_NEAR(render(0, {16, 16}, close).radiance.at(8, 8).r, 2.0, 0.2);
    // A white one is as bright as the walls behind it. Without their light it would hide nine tenths of them.
    scene.set(pane, Material{.alpha = 0.9f, .alpha_mode = AlphaMode::blend, .double_sided = true, .specular = 0.0f});
    EXPECT_NEAR(render(0, {16, 16}, close).radiance.at(8, 8).r, 2.0, 0.2);
}

TEST_F(Surfels, TheFieldSurvivesAResizeAndIsTheSameOnEveryRun) {
    add_room(glowing(0.5f));
    const HdrImage first = render().radiance;
    EXPECT_EQ(render().radiance.pixels, first.pixels);
    render(12);
    EXPECT_NEAR(mean_of(render(1, {48, 24}).radiance).r, 2.0, 0.2);
}

TEST_F(Surfels, AFullPoolLosesLaterBouncesAndNothingElse) {
    add_room(glowing(0.5f));
    scene.settings.gi.surfels = 64;
    const Frame frame = render();
    EXPECT_EQ(frame.stats.surfels, 64);
    // The glow and its first bounce are 1.5.
    EXPECT_GT(mean_of(frame.radiance).r, 1.5);
    EXPECT_LT(mean_of(frame.radiance).r, 2.0);
}

TEST_F(Surfels, ASealedRoomUnderABrightSkyStaysDark) {
    scene.settings.sky = furnace_scene(100.0f).settings.sky;
    add_room({.base_color = Vec3(0.8f), .specular = 0.0f});
    // The field has the outside too.
    EXPECT_GT(mean_of(render(8, {32, 32}, view_from({-5, 4, -6}, {0, 0, 0}, {.fov = 30.0f})).radiance).r, 40.0);
    EXPECT_LT(brightness(10), 1.0);
    EXPECT_LT(brightness(), 1.0);
}

TEST_F(Surfels, TheOpenSkyIsCountedOnce) {
    scene.settings.sky = furnace_scene(1.0f).settings.sky;
    scene.settings.sky.occlusion = scene.settings.ssao.enabled = true;
    scene.add("floor", Shape{.size = {6, 0.1f, 6}}, matte);
    scene.add("wall", Shape{.size = {6, 3, 0.1f}}, Transform{{0, 1.5, -1}}, matte);
    // What the wall hides of the sky, it makes up for.
    const Viewpoint corner = view_from({0, 1, 1}, {0, 0, -1});
    EXPECT_NEAR(mean_of(render(0, {32, 32}, corner).radiance).r, 1.0, 0.04);
    EXPECT_NEAR(mean_of(render(20, {32, 32}, corner).radiance).r, 1.0, 0.04);
}

TEST_F(Surfels, TheBounceOfALightThatIsSwitchedOffDiesAway) {
    add_room({.base_color = Vec3(0.7f), .specular = 0.0f});
    // It shines at the wall behind the eye.
    const Entity lamp = scene.add("lamp", Light{.kind = LightKind::spot, .intensity = 100.0f, .outer_angle = 30.0f},
                                  look_at({0, 1.2, 1}, {0, 1.2, 2}));
    const double lit = brightness(30);
    EXPECT_GT(lit, 0.1);
    scene.edit<Light>(lamp).intensity = 0.0f;
    EXPECT_LT(brightness(30), 0.1 * lit);
}

}  // namespace
}  // namespace lambent::test
