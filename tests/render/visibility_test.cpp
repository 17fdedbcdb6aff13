// The visibility buffer draws what forward shading does.
#include <algorithm>
#include <random>

#include "support/checks.h"
#include "support/pictures.h"
#include "support/rendering.h"

namespace lambent::test {
namespace {

TEST(VisibilityBuffer, GivesThePictureOfForwardShading) {
    if (!device_has("primitive ids")) GTEST_SKIP() << "the device has no primitive ids";
    std::mt19937 random(24);
    Image spots({16, 16});
    for (Rgba8& texel : spots.pixels) texel = Rgba8(random(), random(), 128 + random() % 128, random());
    const Texture texture{make_asset(spots)};
    const Shape ball{.kind = ShapeKind::sphere, .segments = 64};

    Scene scene = furnace_scene(0.3f);
    scene.settings.anisotropy = 1;
    scene.add("sun", Light{.intensity = 2}, shining_along({1, -1, -1}));
    scene.add("lamp", Light{.kind = LightKind::point, .range = 4}, Transform{{0, 1, 1}});
    scene.add("painted", ball, Material{.roughness = 0.6f, .base_color_texture = texture, .normal_texture = texture},
              Instances{{{.translation = {-1, 0, 0}}, {.translation = {0, 1, -9}}}});
    scene.add("mirrored", ball, Material{.base_color_texture = texture, .clearcoat = 1},
              Transform{.scale = {-1, 1, 1}});
    const Entity mover = scene.add(
        "lace", ball, Material{.alpha_mode = AlphaMode::mask, .double_sided = true, .base_color_texture = texture});

    for (const bool in_motion : {false, true}) {
        const auto draw = [&](Shading shading, bool& uses_buffer) {
            scene.settings.shading = shading;
            scene.settings.antialiasing = in_motion ? Antialiasing::taa : Antialiasing::none;
            Frame frame;
            for (int step = 0; step < 3; ++step) {
                scene.set(mover, Transform{{1, 0.05 * step, 0}});
                frame = renderer().render(scene, {.size = {128, 64},
                                                  .viewpoint = view_from({0, 0.5, 2.5}, {0, 0, 0}),
                                                  .in_motion = in_motion,
                                                  .cut = step == 0});
            }
            uses_buffer = std::ranges::contains(frame.stats.passes, "visibility", &FrameStats::Pass::name);
            return frame.image;
        };
        bool uses_buffer = false;
        const Image forward = draw(Shading::forward, uses_buffer);
        EXPECT_FALSE(uses_buffer);
        EXPECT_LT(mean_delta_e(draw(Shading::automatic, uses_buffer), forward), 0.1);
        EXPECT_TRUE(uses_buffer);
    }
}

}  // namespace
}  // namespace lambent::test
