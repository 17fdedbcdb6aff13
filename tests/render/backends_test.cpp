// Whole pictures on each ray back end, for enough samples that buffers are reused and shaders run with idle lanes.
#include <gtest/gtest.h>

#include <algorithm>

#include "support/checks.h"
#include "support/folder.h"
#include "support/rendering.h"

namespace lambent::test {
namespace {

class OnEachBackend : public testing::TestWithParam<RayBackend> {
protected:
    void SetUp() override {
        if (!std::ranges::contains(ray_backends(), GetParam())) GTEST_SKIP() << "the device lacks this back end";
    }

    void choose(Quality quality) {
        apply_quality(scene.settings, quality);
        scene.settings.samples = 8;
        scene.settings.noise = 0.0f;
        scene.settings.rays.backend = GetParam();
    }

    Folder folder;
    Scene scene = furnace_scene(1.0f);
};

// A convex, white, matte solid under an even sky is as bright as the sky, however it is cut.
TEST_P(OnEachBackend, CutSolidsVanishInAFurnaceAtHighQuality) {
    const auto file = folder.write("wall.wshader", "float shape(vec3 p) { return 0.25 + time - p.y; }");
    scene.add("solid", Shape{.kind = ShapeKind::sphere, .radius = 1}, matte, Receiver{});
    scene.add("cutter", Cutter{.shape = CutterShape::custom, .size = Vec3(3), .shader = load_shader(file)});
    scene.add("sun", Light{.intensity = 1e-3f}, shining_along({1, -2, -1}));
    choose(Quality::high);
    EXPECT_TRUE(near(mean_of(radiance_of(scene, view_from({0.5, 2, 4}, {0, 0, 0}), {48, 48})), DVec3(1.0), 0.03));
}

// Each stripe is a pixel wide, so the rays that run together hit different textures.
TEST_P(OnEachBackend, NeighbouringRaysReadTheirOwnTexturesAlsoThroughAUsersFunction) {
    const Asset<Shader> shader = load_shader(folder.write("read.wshader", R"(uniform sampler2D Paint;
        vec3 inner(sampler2D image, vec2 uv) { return texelFetch(image, textureSize(image, 0) - 1, 0).rgb * texture(image, uv).rgb; }
        vec3 outer(sampler2D image, vec2 uv) { return inner(image, uv); }
        void surface(in SurfaceInput i, inout SurfaceOutput o) { o.albedo = outer(Paint, i.uv); o.unlit = true; })"));
    constexpr int stripes = 16;
    const auto color_of = [](int stripe) {
        return Rgba8(255 * glm::ivec4(stripe % 2, stripe / 2 % 2, 1 - stripe % 2, 1));
    };
    for (int stripe = 0; stripe < stripes; ++stripe) {
        const Texture texture{make_asset(Image({1u + stripe, 1}, color_of(stripe)))};
        Material material =
            stripe < stripes / 2 ? flat(Vec3(1.0f)) : Material{.shader = shader, .parameters = {{"Paint", texture}}};
        if (!material.shader) material.base_color_texture = texture;
        scene.add("stripe", Shape{.kind = ShapeKind::plane, .size = {1, 1, stripes}}, material,
                  Transform{{stripe + 0.5 - stripes / 2.0, 0, 0}});
    }
    choose(Quality::reference);
    const HdrImage picture = radiance_of(scene, view_from_above(stripes), {stripes, stripes});
    for (int stripe = 0; stripe < stripes; ++stripe)
        EXPECT_TRUE(near(picture.at(stripe, 8), DVec4(color_of(stripe)) / 255.0, 0.01)) << stripe;
}

// Two quads in one place, cut along different diagonals, beside a lone one of the first's material.
TEST_P(OnEachBackend, TwoFacesInOnePlaceEachShowTheirOwnSide) {
    folder.write("a.mtl", "newmtl top\nKd 0 0 0\nKe 1 0 0\nnewmtl under\nKd 0 0 0\nKe 0 0 1\n");
    scene = load_scene(folder.write("a.obj",
                                    "mtllib a.mtl\nv -2 0.1 1\nv 0 0 1\nv 0 -0.3 -1\nv -2 -0.2 -1\nv 2 0 1\nv 2 0 -1\n"
                                    "usemtl top\nf 1 2 3 4\nf 2 5 6 3\no back\nusemtl under\nf 4 3 2 1\n"));
    scene.settings = dark_scene().settings;
    const Entity model = scene.children()[0];
    for (const Quality quality : {Quality::fast, Quality::reference}) {
        choose(quality);
        for (const auto& [flip, mirror] : {std::pair(1, 1), {-1, 1}, {1, -1}}) {
            scene.edit<Transform>(model).scale = {1, flip, flip * mirror};
            const Frame frame = renderer().render(scene, {.size = {16, 16},
                                                          .viewpoint = view_from_above(4),
                                                          .output = Output::linear,
                                                          .channels = {Channel::material}});
            for (int y = 5; y < 11; ++y) {
                for (int x = 1; x < 15; ++x) {
                    const bool is_under = flip < 0 && x < 8;
                    ASSERT_TRUE(near(Vec3(frame.radiance.at(x, y)), is_under ? DVec3(0, 0, 1) : DVec3(1, 0, 0), 0.01))
                        << x << "," << y << " flipped by " << flip << ", mirrored by " << mirror;
                    ASSERT_EQ(frame.channels.materials.at(frame.channels.material.at(x, y) - 1),
                              is_under ? "under" : "top");
                }
            }
        }
    }
}

TEST_P(OnEachBackend, ADecalInItsWallsPlaneShowsOnTop) {
    const Transform tilted{.rotation = glm::angleAxis(0.7, normalize(DVec3(1, 0, 0.4)))};
    scene.add("wall", Shape{.kind = ShapeKind::plane, .size = Vec3(9), .divisions = 3}, tilted, flat({1, 0, 0}));
    Material veil = flat({0, 1, 0});
    veil.alpha = 0.75f;
    veil.alpha_mode = AlphaMode::blend;
    const Entity decal = scene.add("decal", square_of(5), tilted, veil);
    const Viewpoint view = view_from({0.3, 2, 0.1}, {0, 0, 0});
    for (const Quality quality : {Quality::fast, Quality::reference}) {
        choose(quality);
        const HdrImage picture = radiance_of(scene, view);
        EXPECT_TRUE(near(mean_of(picture), {0.25, 0.75, 0}, 0.02));
        EXPECT_TRUE(std::ranges::all_of(picture.pixels, [](const Vec4& pixel) { return pixel.a > 0.999f; }));
    }
    for (const float alpha : {0.75f, 0.25f}) {
        scene.edit<Material>(decal).alpha = alpha;
        const Frame frame = renderer().render(
            scene, {.size = {16, 16}, .viewpoint = view, .output = Output::none, .channels = {Channel::albedo}});
        EXPECT_EQ(std::ranges::count(frame.channels.albedo.pixels, alpha > 0.5f ? Vec3(0, 1, 0) : Vec3(1, 0, 0)),
                  16 * 16);
    }
}

INSTANTIATE_TEST_SUITE_P(Together, OnEachBackend,
                         testing::Values(RayBackend::bvh, RayBackend::query, RayBackend::pipeline));

}  // namespace
}  // namespace lambent::test
