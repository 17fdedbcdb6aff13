#include <random>

#include "support/checks.h"
#include "support/rendering.h"

namespace lambent::test {
namespace {

// Under an even sky, a Lambertian floor shows its albedo.
TEST(Decals, LayTheirTextureUprightInsideTheirBoxAtEveryQuality) {
    Image quarters({2, 2}, Rgba8(255, 0, 0, 255));
    quarters.at(1, 0) = {0, 255, 0, 255};
    quarters.at(0, 1) = {0, 0, 0, 0};
    for (const Quality quality : qualities) {
        SCOPED_TRACE(std::to_underlying(quality));
        Scene scene = furnace_scene(1.0f);
        apply_quality(scene.settings, quality);
        scene.settings.samples = 4;
        scene.settings.denoiser = Denoising::none;
        scene.add("floor", square_of(8), Material{.base_color = Vec3(0.5f), .specular = 0.0f});
        scene.add("mark", Decal{.size = {2, 1, 2}},
                  Material{.base_color_texture = {
                               .image = make_asset(quarters), .magnify = Filter::nearest, .minify = Filter::nearest}});
        scene.add("too high", Decal{}, Transform{{1.5, 0.6, 1.5}});
        scene.add("glow", Decal{}, Transform{{-1.5, 0, 1.5}},
                  Material{.base_color = Vec3(0.0f), .emissive = {0, 0, 2}});
        const HdrImage image = radiance_of(scene, view_from_above(4));
        EXPECT_TRUE(near(image.at(12, 12), {1, 0, 0, 1}, 0.1));
        EXPECT_TRUE(near(image.at(20, 12), {0, 1, 0, 1}, 0.1));
        EXPECT_TRUE(near(image.at(4, 28), {0, 0, 2, 1}, 0.1));
        for (const glm::uvec2 bare : {glm::uvec2(12, 20), {4, 4}, {28, 28}})
            EXPECT_TRUE(near(image.at(bare.x, bare.y), {0.5, 0.5, 0.5, 1}, 0.1));
    }
}

TEST(Decals, ManyLieInTheirOrderAndFollowEdits) {
    std::mt19937 random(1);
    Scene scene = dark_scene();
    const Entity floor = scene.add("floor", square_of(32), flat(Vec3(0.0f)));
    std::vector<Entity> marks;
    for (int i = 1; i <= 60; ++i) {
        marks.push_back(scene.add("mark", Decal{.size = {4, 1, 6}, .order = static_cast<int>(random() % 3)},
                                  Transform{{random() % 28 - 14.0, 0, random() % 28 - 14.0}},
                                  Material{.base_color = Vec3(static_cast<float>(i) / 64.0f)}));
    }
    const auto expect_topmost = [&] {
        const HdrImage image = radiance_of(scene, view_from_above(32));
        for (std::uint32_t i = 0; i < image.pixels.size(); i += 3) {
            std::pair top(-1, 0.0f);
            for (const Entity mark : scene.all<Decal>()) {
                const DVec3 away =
                    abs(scene.get<Transform>(mark)->translation - DVec3(i % 32 - 15.5, 0, (i >> 5) - 15.5));
                if (away.x < 2 && away.z < 3 && scene.get<Decal>(mark)->order >= top.first)
                    top = {scene.get<Decal>(mark)->order, scene.get<Material>(mark)->base_color.r};
            }
            ASSERT_NEAR(image.pixels[i].r, top.second, 0.002f) << i;
        }
    };
    expect_topmost();
    scene.destroy(marks[59]);
    scene.edit<Transform>(marks[3]).translation = DVec3(0.0);
    scene.edit<Material>(marks[50]).base_color = Vec3(1.0f);
    expect_topmost();
    scene.edit<Mesh>(floor).receives_decals = false;
    EXPECT_EQ(mean_of(radiance_of(scene, view_from_above(32))), Vec3(0.0f));
}

TEST(Decals, LeaveSteepSurfacesAlone) {
    Scene scene = dark_scene();
    scene.add("box", Shape{}, flat(Vec3(0.0f)));
    const Entity mark = scene.add("mark", Decal{.size = Vec3(2.0f)});
    const auto side = [&] { return mean_of(radiance_of(scene, view_from({0, 0, 3}, {0, 0, 0}))).r; };
    EXPECT_EQ(side(), 0.0f);
    scene.edit<Decal>(mark).max_angle = 180.0f;
    EXPECT_NEAR(side(), 1.0f, 1e-3f);
}

}  // namespace
}  // namespace lambent::test
