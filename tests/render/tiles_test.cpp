#include "support/checks.h"
#include "support/pictures.h"
#include "support/rendering.h"

namespace lambent::test {
namespace {

Scene still_life() {
    Scene scene = furnace_scene(0.3f);
    scene.settings.background.mode = BackgroundMode::sky;
    scene.settings.exposure.mode = ExposureMode::automatic;
    scene.settings.ssao.enabled = true;
    scene.add("sun", shining_along({1, -1, -0.4}), Light{.intensity = 3.0f});
    scene.add("floor", square_of(8.0f), matte);
    for (int i = -2; i <= 2; ++i)
        scene.add("box", Transform{.translation = {1.3 * i, 0.5, 0.3 * i}}, Shape{},
                  Material{.emissive = Vec3(i == 2 ? 20.0f : 0.0f)});
    return scene;
}

TEST(Tiles, MakeThePictureThatOnePieceDoes) {
    const Size size{330, 150};
    for (const std::string_view effect :
         {"ssao.enabled", "bloom.enabled", "depth_of_field.enabled", "height_fog.enabled", ""}) {
        SCOPED_TRACE(effect);
        Scene scene = still_life();
        Viewpoint view = view_from({0, 2, 5}, {0, 0.5, 0});
        if (effect.empty()) {
            view.camera.distortion = {-0.1f};
        } else {
            scene.assign(effect, "true");
        }
        const Frame whole = renderer().render(scene, {size, view});
        scene.settings.tile_size = 112;
        const Frame tiled = renderer().render(scene, {size, view});
        EXPECT_EQ(std::pair(whole.stats.tiles, tiled.stats.tiles), std::pair(1uz, 6uz));
        EXPECT_NEAR(tiled.ev, whole.ev, 1e-3);
        EXPECT_LT(mean_delta_e(tiled.image, whole.image), 0.1);
        EXPECT_LT(differing_pixels(tiled.image, whole.image), size.area() / 100);
    }
}

TEST(Tiles, ReachPastTheLargestImageOfAnyDevice) {
    Scene scene = dark_scene();
    Geometry ramp = make_geometry(square_of(1.0f));
    for (const Vec3& position : ramp.positions) ramp.colors.emplace_back(Vec3(position.x + 0.5f), 1.0f);
    const Size size{40000, 2};
    scene.add("ramp", Transform{.scale = {size.width, 1.0, 2.0}}, mesh_of(ramp), flat({1, 1, 1}));
    const Frame frame = renderer().render(scene, {size, view_from_above(2.0f), Output::linear, {Channel::position}});
    for (std::uint32_t x = 0; x < size.width; ++x) {
        ASSERT_NEAR(frame.radiance.at(x, 1).r, (x + 0.5) / size.width, 1e-5 + rounding_of((x + 0.5) / size.width)) << x;
        ASSERT_NEAR(frame.channels.position.at(x, 1).x, x + 0.5 - 0.5 * size.width, 0.01);
    }
    EXPECT_TRUE(refuses([&] { renderer().render(scene, {{65535, 65535}}); }, {"65535x65535", "1073741824"}));
}

}  // namespace
}  // namespace lambent::test
