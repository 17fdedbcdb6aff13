// What the denoisers take out of a still, and what they must leave.
#include "core/math.h"
#include "support/checks.h"
#include "support/rendering.h"

namespace lambent::test {
namespace {

constexpr Size size{64, 64};

// In a closed room that glows, a surface's light is known, and a few paths are far from it.
Scene glowing_room(const Material& card) {
    Scene scene = dark_scene();
    scene.settings.antialiasing = Antialiasing::automatic;
    scene.settings.path_tracing = {.enabled = true, .noise = 0.0f};
    scene.add("room", Shape{.size = Vec3(400.0f)},
              Material{.base_color = Vec3(0.6f), .emissive = Vec3(0.4f), .double_sided = true, .specular = 0.0f});
    scene.add("card", square_of(2), card);
    return scene;
}

const Viewpoint over_card =
    view_from({0, 2, 0}, {0, 0, -1e-6}, {.projection = Projection::orthographic, .height = 1.0f});

TEST(Denoiser, KeepsAFineTextureAndTheMeanAndTakesTheGrain) {
    Image checks({2, 2}, Rgba8(255));
    checks.at(0, 0) = checks.at(1, 1) = Rgba8(128, 128, 128, 255);
    Material card = matte;
    card.base_color_texture = {.image = make_asset(checks), .scale = Vec2(32.0f), .magnify = Filter::nearest};
    Scene scene = glowing_room(card);

    // The means of the light and the dark squares, which are two pixels wide, and the spread among the light ones.
    const auto measure = [&](Denoising method) {
        scene.settings.denoiser = method;
        const HdrImage image = radiance_of(scene, over_card, size);
        DVec3 sums(0.0);
        for (int i = 0; i < 32 * 32; ++i) {
            const Vec4 pixel = image.at(16 + i % 32, 16 + i / 32);
            const double value = pixel.g;
            sums += ((i / 2 + i / 64) % 2 ? DVec3(value, 0, value * value) : DVec3(0, value, 0)) / 512.0;
            EXPECT_EQ(pixel.a, 1.0f);
        }
        return DVec3(sums.x, sums.y, std::sqrt(sums.z - sums.x * sums.x));
    };
    for (const Denoising method : {Denoising::automatic, Denoising::filter}) {
        const DVec3 found = measure(method);
        EXPECT_NEAR(found.x, 1.0, 0.04);
        EXPECT_NEAR(found.y, linear_from_srgb(128.0f / 255.0f), 0.02);
    }

    scene.set(scene.find("card"), matte);
    const double grain = measure(Denoising::none).z;
    for (const Denoising method : {Denoising::automatic, Denoising::filter}) {
        const DVec3 found = measure(method);
        EXPECT_NEAR(found.x, 1.0, 0.02);
        EXPECT_LT(found.z, 0.3 * grain);
    }
}

TEST(Denoiser, KeepsWhatAMirrorShows) {
    Scene scene = glowing_room(chrome);
    Image stripes({2, 1}, Rgba8(255));
    stripes.at(0, 0) = Rgba8(64, 64, 64, 255);
    Material poster = matte;
    poster.double_sided = true;
    poster.base_color_texture = {.image = make_asset(stripes), .scale = Vec2(16.0f), .magnify = Filter::nearest};
    poster.unlit = true;
    scene.add("poster", square_of(2), poster, Transform{{0, 2.2, 0}});
    scene.settings.denoiser = Denoising::automatic;
    const HdrImage image = radiance_of(scene, over_card, size);
    for (const int column : {25, 29, 33, 37}) {
        float mean = 0.0f;
        for (int row = 0; row < 64; ++row) mean += image.at(column, row).g / 64;
        EXPECT_NEAR(mean, column % 8 == 1 ? linear_from_srgb(64.0f / 255.0f) : 1.0f, 0.08) << column;
    }
}

TEST(Denoiser, KeepsAlphaAndLeavesTheBackgroundAlone) {
    Scene scene = furnace_scene(0.5f);
    scene.settings.antialiasing = Antialiasing::automatic;
    scene.settings.denoiser = Denoising::automatic;
    apply_quality(scene.settings, Quality::high);
    scene.add("card", square_of(0.5f + 0.5f / 64), matte);
    const HdrImage image = radiance_of(scene, view_from_above(1), size);
    EXPECT_EQ(image.at(14, 32), Vec4(0.0f));
    EXPECT_TRUE(near(image.at(15, 32), {0.125, 0.125, 0.125, 0.25}, 0.035));
    EXPECT_TRUE(near(image.at(32, 32), {0.5, 0.5, 0.5, 1}, 0.015));
}

TEST(Denoiser, ShowsNoSeamsBetweenTiles) {
    Scene scene = glowing_room(Material{.base_color = Vec3(0.5f), .specular = 0.0f});
    scene.settings.denoiser = Denoising::automatic;
    scene.settings.tonemap = Tonemap::none;
    scene.settings.tile_size = 128;
    const Image image =
        picture_of(scene, view_from({0, 2, 0}, {0, 0, -1e-6}, {.projection = Projection::orthographic, .height = 0.1f}),
                   {384, 24});
    for (int column = 4; column < 380; ++column) {
        float mean = 0.0f;
        for (int row = 0; row < 24; ++row) mean += static_cast<float>(image.at(column, row).g) / 24;
        EXPECT_NEAR(mean, 255.0f * srgb_from_linear(0.5f), 4.0) << column;
    }
}

}  // namespace
}  // namespace lambent::test
