#include "support/flat.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <numbers>
#include <random>

#include "support/block_font.h"
#include "support/checks.h"
#include "support/folder.h"
#include "support/pictures.h"

namespace lambent::test {
namespace {

const Vec4 red(1, 0, 0, 1);
const Vec4 green(0, 1, 0, 1);
const Vec4 blue(0, 0, 1, 1);

double covered_area(const HdrImage& image) {
    double sum = 0;
    for (const Vec4& pixel : image.pixels) sum += pixel.a;
    return sum;
}

// With every setting at its default.
TEST(Sprite, ComesOutTexelForPixel) {
    const Image art = patchwork({7, 5});
    for (const Filter filter : {Filter::nearest, Filter::linear}) {
        for (const bool in_motion : {false, true}) {
            Scene scene;
            scene.add("art", Sprite{.pivot = {0, 0}},
                      Material{.base_color_texture = {.image = make_asset(art), .magnify = filter}});
            const Image picture = renderer().render(scene, {.size = {16, 16}, .in_motion = in_motion}).image;
            Image expected({16, 16}, {0, 0, 0, 255});
            for (std::uint32_t i = 0; i < 35; ++i) expected.at(8 + i % 7, 8 + i / 7) = art.pixels[i];
            EXPECT_EQ(differing_pixels(picture, expected), 0u);
        }
    }
}

TEST(Sprite, ShowsItsFrameAboutItsPivotAndFlipped) {
    const Image art = patchwork({7, 7});
    Scene scene = dark_scene();
    const Entity sheet = scene.add("sheet", Material{.base_color_texture = crisp(art)}, Atlas{2, 2, 1, 1});
    const Entity hero = scene.add("hero", Sprite{.material = sheet, .pivot = {0, 1}, .frame = 3});
    const auto shows = [&](glm::uvec2 pixel, glm::uvec2 texel) {
        return near(Vec4(picture_of(scene, in_pixels(), {8, 8}).at(pixel.x, pixel.y)), DVec4(art.at(texel.x, texel.y)),
                    1);
    };
    EXPECT_TRUE(shows({4, 2}, {4, 4}));
    EXPECT_TRUE(shows({5, 3}, {5, 5}));
    scene.edit<Sprite>(hero).flip_x = true;
    EXPECT_TRUE(shows({3, 2}, {4, 4}));
    scene.edit<Sprite>(hero).flip_y = true;
    EXPECT_TRUE(shows({3, 5}, {4, 4}));

    scene.set(sheet, Atlas{.regions = {{0, 0, 1, 1}, {2, 3, 1, 1}, {6, 1, 1, 1}}});
    scene.set(hero, Sprite{.material = sheet, .size = {8, 0}, .frame = 1, .frame_count = 2});
    for (const glm::uvec2 texel : {glm::uvec2(2, 3), {6, 1}, {2, 3}}) {
        EXPECT_TRUE(shows({7, 7}, texel));
        scene.advance(0.1);
    }
    scene.advance(0.1);
    scene.edit<Sprite>(hero).loop = false;
    EXPECT_TRUE(shows({0, 0}, {6, 1}));
}

TEST(Sprite, TakesNoColourFromTheFrameBesideIt) {
    Image art({4, 2}, {0, 255, 0, 255});
    for (const int x : {2, 3}) art.at(x, 0) = art.at(x, 1) = {255, 0, 0, 255};
    Scene scene = dark_scene();
    scene.add("art", Sprite{.size = Vec2(20)}, Atlas{2}, Material{.base_color_texture = {make_asset(art)}},
              at(0.3, 0.2, 0, 20));
    EXPECT_TRUE(near(mean_of(radiance_of(scene, in_pixels())), {0, 1, 0}, 1e-3));
}

TEST(Flat, IsOrderedByLayerThenDepthThenAge) {
    Scene scene = dark_scene();
    const auto top = [&] { return radiance_of(scene, in_pixels(), {2, 2}).at(0, 0); };
    const Entity first = scene.add("first", Sprite{.color = red, .size = Vec2(9)});
    const Entity second = scene.add("second", Polygon{.color = green, .points = {{-9, -9}, {9, -9}, {0, 9}}}, at(0, 1));
    EXPECT_EQ(top(), green);
    scene.settings.scene_2d.order = Order2d::height;
    EXPECT_EQ(top(), red);
    scene.set(second, at(0, 1, 5000));
    EXPECT_EQ(top(), green);
    scene.edit<Sprite>(first).layer = 1;
    EXPECT_EQ(top(), red);
    const Entity veil = scene.add("veil", Sprite{.color = {0, 0, 1, 0.25f}, .layer = 2, .size = Vec2(9)});
    EXPECT_TRUE(near(top(), {0.75, 0, 0.25, 1}));
    scene.edit<Sprite>(veil).additive = true;
    EXPECT_TRUE(near(top(), {1, 0, 0.25, 1}));
    scene.destroy(veil);
    scene.set(first, Visibility{false});
    EXPECT_EQ(top(), green);
}

TEST(Flat, IsOneDrawWhateverItsTextures) {
    Scene scene = dark_scene();
    for (std::uint32_t i = 0; i < 40; ++i)
        scene.add("sprite", Sprite{}, Material{.base_color_texture = crisp(patchwork({1 + i % 4, 2}))},
                  at(i % 2 ? 0 : 500, 0));
    scene.add("line", Lines{.points = {{0, 0}, {5, 5}}});
    const FrameStats stats = renderer().render(scene, {.size = {16, 16}}).stats;
    EXPECT_EQ(stats.scene_2d.draws, 1u);
    EXPECT_EQ(stats.scene_2d.quads, 21u);
}

TEST(Flat, FollowsAnyEditsAsAFreshRendererWould) {
    std::mt19937 random(6);
    const auto build = [](unsigned seed, const std::function<void(Scene&)>& after_each) {
        std::mt19937 dice(seed);
        Scene scene = dark_scene();
        std::vector<Entity> all(6);
        for (Entity& entity : all) entity = scene.create();
        for (int step = 0; step < 40; ++step) {
            Entity& entity = all[dice() % all.size()];
            const Entity other = all[dice() % all.size()];
            const Vec4 color(dice() % 2, dice() % 2, 1, 0.7f);
            switch (dice() % 9) {
                case 0: scene.set(entity, at(dice() % 9, dice() % 9, dice() % 3)); break;
                case 1: scene.set(entity, Material{.base_color = color}); break;
                case 2: scene.remove<Material>(entity); break;
                case 3: scene.set(entity, Visibility{dice() % 2 == 0}); break;
                case 4: scene.destroy(std::exchange(entity, scene.create())); break;
                case 5: scene.set(entity, Points{.color = color, .points = {{0, 0}}, .width = 9}); break;
                case 6: scene.set(entity, Light2d{.range = 9}); break;
                default: scene.set(entity, Sprite{.material = other, .color = color, .size = Vec2(6)});
            }
            after_each(scene);
        }
        return picture_of(scene, in_pixels());
    };
    for (int round = 0; round < 6; ++round) {
        const unsigned seed = random();
        const Image followed = build(seed, [](Scene& scene) { picture_of(scene, in_pixels()); });
        EXPECT_EQ(differing_pixels(followed, build(seed, [](Scene&) {})), 0u) << seed;
    }
}

TEST(Tilemap, ShowsItsTilesAndCostsWhatIsOnScreen) {
    const Image art = patchwork({8, 2});
    Tilemap map{.columns = 1000, .tiles = std::vector<int>(1'000'000)};
    for (int i = 0; i < 1'000'000; ++i) map.tiles[i] = (i % 1000 + 2 * (i / 1000)) % 5 - 1;
    Scene scene = dark_scene();
    scene.add("map", map, Atlas{4}, Material{.base_color_texture = crisp(art)});
    const Frame frame = renderer().render(scene, {.size = {32, 32}, .viewpoint = in_pixels({1216, -816})});
    Image expected({32, 32});
    for (std::uint32_t i = 0; i < 32 * 32; ++i) {
        const glm::uvec2 texel(1200 + i % 32, 800 + i / 32);
        if (const int tile = map.tiles[texel.y / 2 * 1000 + texel.x / 2]; tile >= 0)
            expected.pixels[i] = art.at(2 * tile + texel.x % 2, texel.y % 2);
    }
    EXPECT_EQ(differing_pixels(frame.image, expected), 0u);
    EXPECT_LT(frame.stats.scene_2d.quads, 40u * 40u);
}

TEST(Tilemap, HasNoCracksAtAnyAngle) {
    Scene scene = dark_scene();
    const Entity map =
        scene.add("map", Tilemap{.tile_size = Vec2(1.37f), .columns = 200, .tiles = std::vector<int>(40000)});
    for (const double degrees : {0.0, 7.0, 33.0}) {
        scene.set(map, at(-110.1, 70.3, 0, degrees));
        EXPECT_DOUBLE_EQ(covered_area(radiance_of(scene, in_pixels(), {64, 64})), 64 * 64);
    }
}

TEST(Flat, NamesWhatIsWrong) {
    const auto updating = [](const auto&... components) {
        return [=] {
            Scene scene;
            scene.add("thing", components...);
            scene.update();
        };
    };
    EXPECT_TRUE(
        refuses(updating(Tilemap{.columns = 2, .tiles = {0, 1, 2, 4}}, Atlas{.regions = {Vec4(1), Vec4(1), Vec4(1)}}),
                {"thing", "tile 4", "column 1 of row 1", "has 3"}));
    EXPECT_TRUE(refuses(updating(Sprite{.frame = 1, .frame_count = 4}, Atlas{2, 2}), {"thing", "frame 4", "has 4"}));
    EXPECT_TRUE(refuses(updating(Polygon{.points = {{0, 0}, {2, 2}, {2, 0}, {0, 2}}}), {"thing", "crosses itself"}));
    EXPECT_TRUE(refuses(updating(Atlas{.margin = 9}), {"thing", "no texels"}));

    // An atlas that shrinks under a map leaves the tiles that it no longer has out.
    Scene scene = dark_scene();
    const Entity sheet = scene.add("sheet", Atlas{2});
    scene.add("map", Tilemap{.material = sheet, .tile_size = Vec2(2), .columns = 2, .tiles = {0, 1}});
    EXPECT_DOUBLE_EQ(covered_area(radiance_of(scene, in_pixels())), 8);
    scene.remove<Atlas>(sheet);
    EXPECT_DOUBLE_EQ(covered_area(radiance_of(scene, in_pixels())), 4);
}

TEST(Flat, ShapesCoverTheirAreas) {
    constexpr double pi = std::numbers::pi;
    const auto area_of = [](auto component) {
        Scene scene = dark_scene();
        component.color.a = 0.5f;  // so that what is drawn twice shows
        scene.add("shape", component, at(0.3, 0.1, 0, 17));
        return 2 * covered_area(radiance_of(scene, in_pixels({}, 2), {96, 96})) / 4;
    };
    EXPECT_NEAR(area_of(Polygon{.points = {{0, 0}, {15, 0}, {15, 5}, {5, 5}, {5, 15}, {0, 15}}}), 125, 1.5);
    EXPECT_NEAR(area_of(Points{.points = {{0, 0}, {12, 0}}, .width = 8}), 2 * pi * 16, 0.5);
    EXPECT_NEAR(area_of(Points{.points = {{0, 0}}, .width = 8, .round = false}), 64, 0.5);
    EXPECT_NEAR(area_of(Lines{.points = {{-15, 0}, {15, 0}}, .width = 4}), 120 + pi * 4, 0.5);
    EXPECT_NEAR(area_of(Lines{.points = {{-15, 0}, {15, 0}}, .width = 0.1f}), 3, 0.1);
    const std::vector<Vec2> square{{-10, -10}, {10, -10}, {10, 10}, {-10, 10}};
    EXPECT_NEAR(area_of(Lines{.points = square, .width = 4, .path = LinePath::closed}), 400 + 160 + pi * 4 - 256, 1);
    EXPECT_NEAR(area_of(Lines{.points = square, .width = 4, .path = LinePath::pairs}), 2 * (80 + pi * 4), 1);
}

TEST(Flat, TextStandsAroundItsEntity) {
    Scene scene = dark_scene();
    const Entity sign = scene.add("sign", Label{.text = "a", .fonts = {block_font()}, .size = 16});
    const HdrImage upright = radiance_of(scene, in_pixels());
    EXPECT_NEAR(covered_area(upright), 64, 0.01);
    EXPECT_TRUE(near(centroid_of(upright, 0), {14, 16}, 0.01));
    scene.set(sign, at(0, 0, 0, 90));
    EXPECT_TRUE(near(centroid_of(radiance_of(scene, in_pixels()), 0), {16, 18}, 0.1));
}

TEST(Flat, PixelArtStaysCrispAtAFixedResolution) {
    const Image art = patchwork({4, 4});
    Scene scene;
    scene.settings.fixed_resolution = {.enabled = true, .width = 9, .height = 7};
    scene.add("art", Sprite{}, Material{.base_color_texture = {make_asset(art)}}, at(0.3, 0.4));
    const Image picture = picture_of(scene, in_pixels({0.2f, -0.3f}), {27, 21});
    for (const Rgba8& texel : art.pixels)
        EXPECT_EQ(std::ranges::count_if(picture.pixels,
                                        [&](const Rgba8& pixel) { return distance(Vec4(pixel), Vec4(texel)) < 2; }),
                  9);
}

TEST(Flat, SharesDepthWithMeshes) {
    for (const Viewpoint& viewpoint : {in_pixels(), view_from({1, 2, 40}, {0, 0, 0})}) {
        Scene scene = furnace_scene(1);
        scene.settings.background.mode = BackgroundMode::sky;
        const Entity wall = scene.add("wall", square_of(8), flat(red), upright_at({0, 0, 3}));
        const Entity card = scene.add("card", Sprite{.color = green, .size = Vec2(16)});
        const auto seen = [&](std::uint32_t x) { return radiance_of(scene, viewpoint).at(x, 16); };
        EXPECT_EQ(seen(16), red);
        EXPECT_EQ(seen(22), green);
        scene.set(card, at(0, 0, 6));
        EXPECT_EQ(seen(16), green);
        // A pane before it blends over it.
        scene.set(wall, upright_at({0, 0, 9}));
        scene.set(wall, Material{.base_color = blue, .alpha = 0.5f, .alpha_mode = AlphaMode::blend, .unlit = true});
        EXPECT_TRUE(near(seen(16), {0, 0.5, 0.5, 1}, 0.01));
    }
}

TEST(Flat, ScenesStackAsLayers) {
    const Folder folder;
    folder.write("top.scene.json", R"({"format": 1, "entities": [{"camera": {"projection": "pixels", "zoom": 2}},
        {"sprite": {"color": [0, 1, 0, 0.5], "size": 4}}]})");
    Scene scene = load_scene(folder.write("base.scene.json", R"({"format": 1, "settings": {"exposure": {"ev": -1}},
        "entities": [{"sprite": {"color": [2, 0, 0, 1], "size": 99}}, {"name": "top", "layer": {"file": "top.scene.json"}}]})"));
    const HdrImage picture = radiance_of(scene, in_pixels());
    EXPECT_TRUE(near(picture.at(19, 16), {0.5, 0.5, 0, 1}, 0.005));
    EXPECT_EQ(picture.at(20, 16), red);
    scene.advance(2);
    EXPECT_EQ(scene.get<SceneLayer>(scene.find("top"))->scene.data->time(), 2);
    scene.set(scene.find("top"), Visibility{false});
    EXPECT_EQ(radiance_of(scene, in_pixels()).at(19, 16), red);

    const auto loop =
        folder.write("loop.scene.json", R"({"format": 1, "entities": [{"layer": {"file": "loop.scene.json"}}]})");
    EXPECT_TRUE(refuses([&] { load_scene(loop); }, {"loop.scene.json", "layer of itself"}));
}

TEST(Flat, TakesAForkOfItsShader) {
    const Folder folder;
    Scene scene = dark_scene();
    const Entity art =
        scene.add("art", Sprite{.size = Vec2(32)}, Material{.base_color_texture = crisp(patchwork({4, 4}))});
    const Image plain = picture_of(scene, in_pixels());
    scene.settings.shaders.sprite = load_shader(folder.write("same.wshader", built_in_shader("sprite")));
    EXPECT_EQ(differing_pixels(picture_of(scene, in_pixels()), plain), 0u);
    scene.edit<Material>(art).parameters["Blue"] = 0.25f;
    scene.edit<Material>(art).shader = load_shader(folder.write("own.wshader", R"(uniform float Blue;
        void surface(in SurfaceInput i, inout SurfaceOutput o) { o.albedo = vec3(i.uv.x, i.worldPos.y, Blue); })"));
    EXPECT_TRUE(near(radiance_of(scene, in_pixels()).at(7, 13), {7.5 / 32, 2.5, 0.25, 1}, 1e-3));
}

}  // namespace
}  // namespace lambent::test
