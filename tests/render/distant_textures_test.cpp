// What a texture shows when many texels lie in one pixel.
#include <gtest/gtest.h>

#include "support/checks.h"
#include "support/rendering.h"

namespace lambent::test {
namespace {

// Red wires, which cover that many of every eight columns, and clear green between them.
Material fence(int width, AlphaMode mode) {
    Image image({256, 256}, Rgba8(0, 255, 0, 0));
    for (std::size_t texel = 0; texel < image.pixels.size(); ++texel) {
        if (std::cmp_less(texel % 8, width)) image.pixels[texel] = Rgba8(255, 0, 0, 255);
    }
    Material material = flat(Vec3(1.0f));
    material.base_color_texture = {make_asset(std::move(image))};
    material.base_color_texture.scale = Vec2(4.1f);
    material.alpha_mode = mode;
    return material;
}

// Over a blue ground.
DVec3 mean_through(const Material& layer, Quality quality) {
    Scene scene = dark_scene();
    apply_quality(scene.settings, quality);
    scene.settings.samples = 4;
    scene.add("ground", square_of(2), flat({0, 0, 1}));
    scene.add("fence", square_of(2), layer, Transform{{0, 0.1, 0}});
    return mean_of(radiance_of(scene, view_from_above(1)));
}

TEST(DistantAlpha, CoversItsShareInItsOwnColour) {
    for (const Quality quality : {Quality::fast, Quality::reference}) {
        for (const AlphaMode mode : {AlphaMode::mask, AlphaMode::blend}) {
            for (const int width : {2, 6}) {
                const double share = width / 8.0;
                EXPECT_TRUE(near(mean_through(fence(width, mode), quality), {share, 0, 1 - share}, 0.07))
                    << width << " of 8, mode " << std::to_underlying(mode) << ", quality "
                    << std::to_underlying(quality);
            }
        }
    }
}

TEST(DistantTextures, OneTooWideForTheDeviceIsScaledDown) {
    Image image({40000, 2}, Rgba8(255, 0, 0, 255));
    for (std::size_t y = 0; y < 2; ++y) std::fill_n(&image.at(20000, y), 20000, Rgba8(0, 255, 0, 255));
    Material material = flat(Vec3(1.0f));
    material.base_color_texture = {make_asset(std::move(image))};
    Scene scene = dark_scene();
    scene.add("strip", square_of(1), material);
    const HdrImage picture = radiance_of(scene, view_from_above(1));
    EXPECT_TRUE(near(picture.at(8, 16), {1, 0, 0, 1}, 0.01));
    EXPECT_TRUE(near(picture.at(24, 16), {0, 1, 0, 1}, 0.01));
}

}  // namespace
}  // namespace lambent::test
