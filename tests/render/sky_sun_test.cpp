// The sun of a panorama, as a light of its own.
#include <numbers>

#include "render/base/panorama/paint.h"
#include "support/checks.h"
#include "support/rendering.h"

namespace lambent::test {
namespace {

const Vec3 to_sun = normalize(Vec3(1, 1, 0));

Scene under_spot(float radius, float radiance) {
    Scene scene = dark_scene();
    scene.settings.sky = {.panorama = make_asset(paint_panorama(128, [&](const Vec3& direction) {
                              return distance(direction, to_sun) < radius ? radiance * Vec3(1, 0.9f, 0.7f)
                                                                          : Vec3(0.1f, 0.15f, 0.2f);
                          }))};
    return scene;
}

TEST(SkySun, KeepsThePanoramasEnergyAtEveryQuality) {
    Scene scene = under_spot(0.04f, 400.0f);
    scene.settings.sky.rotation = 50.0f;
    scene.settings.sky.intensity = 0.7f;
    const Entity card = scene.add("card", square_of(1), matte);
    for (const DVec3& normal : {DVec3(0, 1, 0.01), DVec3(1, 0.2, -1), DVec3(-1, -1, 1)}) {
        const Transform facing = look_at(2.0 * normal, {0, 0, 0});
        scene.set(card, Transform{{}, facing.rotation * glm::angleAxis(std::numbers::pi / 2, DVec3(1, 0, 0))});
        const auto seen = [&](Quality quality, bool takes_sun_out) {
            apply_quality(scene.settings, quality);
            scene.settings.sky.sun = takes_sun_out;
            return DVec3(mean_of(radiance_of(scene, {facing, {.fov = 4.0f}}, {16, 16})));
        };
        const DVec3 whole = seen(Quality::fast, false);
        for (const Quality quality : qualities) EXPECT_TRUE(near(seen(quality, true) / whole, {1, 1, 1}, 0.025));
    }
}

TEST(SkySun, CastsAShadowAndStaysInTheBackground) {
    Scene scene = under_spot(0.04f, 400.0f);
    scene.settings.sky.rotation = 90.0f;  // it now stands towards -Z
    scene.settings.background.mode = BackgroundMode::sky;
    scene.add("floor", square_of(8), matte);
    scene.add("roof", square_of(1), Transform{{0, 2, 0}});
    const HdrImage image = radiance_of(scene, view_from_above(8), {64, 64});
    EXPECT_TRUE(near(Vec3(image.at(32, 48)), {0.1, 0.15, 0.2}, 0.012));
    EXPECT_GT(image.at(32, 16).r, 0.5f);
    EXPECT_NEAR(radiance_of(scene, view_from({0, 5, 0}, {0, 6, -1}, {.fov = 1.0f})).at(16, 16).r, 400.0f, 4.0f);
}

TEST(SkySun, IsNotMadeOfASoftBox) {
    Scene scene = under_spot(0.4f, 5.0f);
    scene.add("floor", square_of(8), matte);
    EXPECT_EQ(renderer().render(scene, {.size = {8, 8}}).stats.lights.submitted, 0);
}

}  // namespace
}  // namespace lambent::test
