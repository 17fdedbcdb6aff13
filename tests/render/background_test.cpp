// A colour or a transparent background, behind glass and behind edges.
#include "core/math.h"
#include "support/checks.h"
#include "support/rendering.h"

namespace lambent::test {
namespace {

constexpr double slab_passes = 0.96 / 1.04;  // with all its inner reflections

// In linear light, over the middle of the picture.
Vec4 middle_of(const Image& image) {
    Vec4 sum(0.0f);
    for (int i = 0; i < 256; ++i) {
        const Vec4 pixel = Vec4(image.at(8 + i % 16, 8 + i / 16)) / 255.0f;
        sum += Vec4(linear_from_srgb(pixel.r), linear_from_srgb(pixel.g), linear_from_srgb(pixel.b), pixel.a) / 256.0f;
    }
    return sum;
}

// The three qualities, and then the rasteriser with rays.
std::vector<Settings> ways_to_draw(const Settings& settings) {
    std::vector<Settings> ways(4, settings);
    for (std::size_t i = 0; i < ways.size(); ++i) apply_quality(ways[i], i < 3 ? qualities.at(i) : Quality::high);
    ways.back().gi.gather = GiGather::rays;
    ways.back().samples = 8;
    return ways;
}

TEST(Background, ShowsThroughAClearSlab) {
    Scene scene = dark_scene();
    scene.add("slab", Shape{.size = {8, 0.1f, 8}}, Material{.roughness = 0, .transmission = 1, .thickness = 0.1f});
    for (const Settings& way : ways_to_draw(scene.settings)) {
        scene.settings = way;
        scene.settings.denoiser = Denoising::automatic;
        EXPECT_NEAR(middle_of(picture_of(scene, view_from_above(1))).a, 1.0 - slab_passes, 0.012);
        scene.settings.background = {BackgroundMode::color, Vec3(1.0f)};
        EXPECT_TRUE(near(Vec3(middle_of(picture_of(scene, view_from_above(1)))), DVec3(slab_passes), 0.012));
    }
}

TEST(Background, IsTintedByColouredGlassAndHidesTheSkyThere) {
    Scene scene = furnace_scene(0.25f);
    scene.settings.background = {BackgroundMode::color, {1, 1, 0}};
    const DVec3 tint(0.8, 0.4, 0.6);
    scene.add("pane", square_of(8), Material{.base_color = tint, .roughness = 0, .transmission = 1});
    for (const Settings& way : ways_to_draw(scene.settings)) {
        scene.settings = way;
        EXPECT_TRUE(
            near(mean_of(radiance_of(scene, view_from_above(1))), 0.96 * tint * DVec3(1, 1, 0) + 0.04 * 0.25, 0.01));
    }
}

TEST(Background, LeavesAHighlightOnGlassItsBrightness) {
    Scene scene = furnace_scene(12.5f);
    scene.settings.tonemap = Tonemap::none;
    scene.settings.background = {BackgroundMode::color, Vec3(0.0f)};
    scene.add("pane", square_of(8), Material{.roughness = 0, .transmission = 1});
    EXPECT_NEAR(middle_of(picture_of(scene, view_from_above(1))).g, 0.04 * 12.5, 0.04);
}

TEST(Background, MeetsEdgesAndBlendedSurfacesInLinearLight) {
    Scene scene = dark_scene();
    scene.settings.antialiasing = Antialiasing::automatic;
    scene.settings.tonemap = Tonemap::none;
    scene.settings.background = {BackgroundMode::color, Vec3(0.0f)};
    const Entity wire = scene.add("wire", Shape{.kind = ShapeKind::plane, .size = {0.5f / 32, 0, 4}}, flat(Vec3(1.0f)),
                                  Transform{{}, glm::angleAxis(0.4, DVec3(0, 1, 0))});
    EXPECT_NEAR(16.0 * middle_of(picture_of(scene, view_from_above(1))).g, 0.5 / std::cos(0.4), 0.03);

    scene.set(wire, square_of(4));
    scene.set(wire, Material{.alpha = 0.25f, .alpha_mode = AlphaMode::blend, .unlit = true});
    EXPECT_NEAR(middle_of(picture_of(scene, view_from_above(1))).g, 0.25, 0.005);
}

}  // namespace
}  // namespace lambent::test
