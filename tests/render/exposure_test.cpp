// The guard on the exposure, and what is said of a picture with nothing in it.
#include <gtest/gtest.h>

#include <numbers>

#include "support/checks.h"
#include "support/rendering.h"

namespace lambent::test {
namespace {

constexpr float pi = std::numbers::pi_v<float>;

Scene guarded_scene() {
    Scene scene = dark_scene();
    scene.settings.exposure.mode = ExposureMode::guarded;
    return scene;
}

float exposure_of(Scene& scene) {
    return renderer().render(scene, {.size = {16, 16}, .viewpoint = view_from_above(2)}).ev;
}

// A matte floor reflects its albedo times the illuminance over pi. The guard holds a white one from 0.04 to 2.
TEST(ExposureGuard, GoesByTheLightThatArrivesAndOnlyAsFarAsItMust) {
    const Warnings warnings;
    for (const float lux : {1e-3f, 1.0f, 6.0f, 20.0f, 1e5f}) {
        for (const float albedo : {0.01f, 0.9f}) {
            Scene scene = guarded_scene();
            scene.add("floor", square_of(4), Material{.base_color = Vec3(albedo), .specular = 0});
            scene.add("sun", Light{.intensity = lux}, shining_along({0, -1, 1e-3}));
            EXPECT_NEAR(exposure_of(scene), std::log2(std::clamp(lux / pi, 0.04f, 2.0f) * pi / lux), 0.06f)
                << lux << " on " << albedo;
        }
    }
    EXPECT_TRUE(mentions(warnings.text(), {"blown out", "black"}));
}

TEST(ExposureGuard, LeavesABlackBallBlackAtEveryQuality) {
    const Warnings warnings;
    for (const Quality quality : {Quality::fast, Quality::high, Quality::reference}) {
        for (const float sky : {1.0f, 64.0f}) {
            Scene scene = furnace_scene(sky);
            apply_quality(scene.settings, quality);
            scene.settings.samples = 16;
            scene.settings.exposure.mode = ExposureMode::guarded;
            scene.add("floor", square_of(4), Material{.base_color = Vec3(0.0f), .roughness = 0.3f});
            EXPECT_NEAR(exposure_of(scene), std::min(std::log2(2.0f / sky), 0.0f), sky == 1.0f ? 0.0f : 0.5f)
                << "quality " << std::to_underlying(quality);
        }
    }
}

TEST(ExposureGuard, CountsLampsAndAGlowInTheDarkButNotLightOnWhatIsUnlit) {
    const Warnings warnings;
    Scene scene = guarded_scene();
    const Entity floor = scene.add("floor", square_of(4), Material{.base_color = Vec3(0.01f), .specular = 0});
    const Entity lamp = scene.add("lamp", Light{.kind = LightKind::point, .intensity = 1e6f, .casts_shadows = false},
                                  Transform{{0, 100, 0}});
    EXPECT_NEAR(exposure_of(scene), std::log2(2.0f * pi / 100.0f), 0.06f);
    scene.edit<Material>(floor).emissive = Vec3(1e7f);
    EXPECT_NEAR(exposure_of(scene), std::log2(2.0f * pi / 100.0f), 0.06f);
    scene.edit<Light>(lamp).intensity = 0;
    EXPECT_NEAR(exposure_of(scene), std::log2(2.0f / 1e7f), 0.06f);
    scene.edit<Light>(lamp).intensity = 1e6f;
    scene.set(floor, flat(Vec3(0.5f)));
    EXPECT_EQ(exposure_of(scene), 0.0f);
}

TEST(ExposureGuard, FindsADimLampAndLeavesLinearOutputAlone) {
    const Warnings warnings;
    Scene scene = guarded_scene();
    scene.add("floor", square_of(4), matte);
    scene.add("lamp", Light{.kind = LightKind::point, .intensity = 0.01f, .casts_shadows = false},
              Transform{{0, 10, 0}});
    EXPECT_NEAR(exposure_of(scene), std::log2(0.04f * pi / 1e-4f), 0.5f);
    scene.add("sun", Light{.intensity = 1e5f}, shining_along({0, -1, 1e-3}));
    EXPECT_NEAR(mean_of(radiance_of(scene, view_from_above(2))).g, 1e5f / pi, 300.0f);
}

TEST(ExposureGuard, IsNotTheMeterThatAimsAtMiddleGrey) {
    Scene scene = dark_scene();
    scene.settings.exposure.mode = ExposureMode::automatic;
    scene.add("floor", square_of(4), flat(Vec3(0.72f)));
    EXPECT_NEAR(exposure_of(scene), -2.0f, 0.05f);
}

TEST(EmptyPicture, IsAWarningWithItsLikelyCause) {
    Scene scene = dark_scene();
    const auto said = [&](const Viewpoint& viewpoint, RenderOptions options = {}) {
        const Warnings warnings;
        options.size = {200, 9};
        options.viewpoint = viewpoint;
        renderer().render(scene, options);
        return warnings.text();
    };
    const Viewpoint above = view_from({0, 5, 0.01}, {0, 0, 0});
    EXPECT_TRUE(mentions(said(above), {"empty", "no meshes"}));
    const Entity tile = scene.add("tile", square_of(0.6f), Visibility{false});
    EXPECT_TRUE(mentions(said(above), {"hidden"}));
    scene.remove<Visibility>(tile);
    EXPECT_EQ(said(above), "");
    EXPECT_TRUE(mentions(said(view_from({0, 5, 0.01}, {0, 9, 0})), {"looks away"}));
    EXPECT_TRUE(mentions(said(view_from({0, -5, 0.01}, {0, 0, 0})), {"behind"}));
    EXPECT_TRUE(
        mentions(said(view_from({0, -5, 0.01}, {0, 0, 0}), {.output = Output::none, .channels = {Channel::depth}}),
                 {"channels are empty"}));
    scene.settings.background.mode = BackgroundMode::sky;
    EXPECT_TRUE(mentions(said(above), {"black", "no light"}));
}

}  // namespace
}  // namespace lambent::test
