#include <gtest/gtest.h>

#include <random>

#include "lambent/scene_2d.h"
#include "support/block_font.h"
#include "support/checks.h"
#include "support/folder.h"
#include "support/widgets.h"

namespace lambent::test {
namespace {

// Left, top, right and bottom.
Vec4 edges_of(Scene& scene, Entity widget, Size size = {400, 300}) {
    const std::array corners = corners_of(scene, widget, size).value_or(std::array<Vec2, 4>{});
    return {corners[0], corners[2]};
}

TEST(Layout, HoldsAtThreeWindowSizes) {
    Scene scene;
    const Entity canvas = scene.add("canvas", UiCanvas{});
    const Entity corner = add_below(scene, canvas, Widget{.anchor = {1, 1}, .offset = {-20, -10}, .size = {200, 100}});
    const Entity middle = add_below(scene, canvas, Widget{.anchor = Vec2(0.5f), .size = {100, 50}});
    const Entity bar = add_below(scene, canvas, Widget{.anchor = {0.5f, 0}, .size = {-40, 30}, .stretch = {1, 0}});
    for (const Size size : {Size{1280, 720}, Size{2560, 1080}, Size{600, 900}}) {
        const double w = size.width;
        const double h = size.height;
        const double k = h / 720;
        EXPECT_TRUE(near(edges_of(scene, corner, size), {w - 220 * k, h - 110 * k, w - 20 * k, h - 10 * k}, 1e-3));
        EXPECT_TRUE(near(edges_of(scene, middle, size),
                         {w / 2 - 50 * k, h / 2 - 25 * k, w / 2 + 50 * k, h / 2 + 25 * k}, 1e-3));
        EXPECT_TRUE(near(edges_of(scene, bar, size), {20 * k, 0, w - 20 * k, 30 * k}, 1e-3));
    }
}

TEST(Layout, ScalesACanvasAsItsModeSays) {
    using enum CanvasScaling;
    // Of a square of 10 in the top left corner of a canvas of 100, in a picture of 400 by 200.
    const std::pair<CanvasScaling, DVec4> cases[] = {{fit_height, {0, 0, 20, 20}},   {fit_width, {0, 0, 40, 40}},
                                                     {letterbox, {100, 0, 120, 20}}, {crop, {0, -100, 40, -60}},
                                                     {stretch, {0, 0, 40, 20}},      {native, {0, 0, 10, 10}}};
    for (const auto& [scaling, expected] : cases) {
        Scene scene;
        const Entity square =
            add_below(scene, scene.add("canvas", UiCanvas{Vec2(100), scaling}), Widget{.size = Vec2(10)});
        EXPECT_TRUE(near(edges_of(scene, square, {400, 200}), expected)) << std::to_underlying(scaling);
    }
}

TEST(Layout, SharesWhatIsLeftOfARow) {
    Scene scene;
    const Entity row =
        add_below(scene, scene.add("canvas", native_canvas), Widget{.size = {300, 60}, .padding = {10, 5}},
                  Stack{.direction = StackDirection::row, .gap = 10});
    const Entity fixed = add_below(scene, row, Widget{.anchor = {0, 1}, .size = {50, 20}});
    add_below(scene, row, Widget{.size = Vec2(99)}, Visibility{false});
    const Entity one = add_below(scene, row, Widget{.stretch = {1, 1}});
    const Entity two = add_below(scene, row, Widget{.size = {0, 10}, .stretch = {2, 0}});
    EXPECT_TRUE(near(edges_of(scene, fixed), {10, 35, 60, 55}));
    EXPECT_TRUE(near(edges_of(scene, one), {70, 5, 140, 55}));
    EXPECT_TRUE(near(edges_of(scene, two), {150, 5, 290, 15}));

    scene.destroy(one);
    scene.set(two, Widget{.size = {30, 10}});
    for (const auto& [justify, left] : {std::pair(Justify::center, 105), {Justify::end, 200}, {Justify::spread, 10}}) {
        scene.edit<Stack>(row).justify = justify;
        EXPECT_FLOAT_EQ(edges_of(scene, fixed).x, left);
    }
    EXPECT_FLOAT_EQ(edges_of(scene, two).z, 290);
}

TEST(Layout, GrowsAColumnAroundTextThatWraps) {
    Scene scene;
    const Entity column = add_below(scene, scene.add("canvas", native_canvas),
                                    Widget{.size = {100, 0}, .padding = Vec2(5)}, Stack{.gap = 4});
    const Entity text = add_below(scene, column, Label{.text = "aaaa bbbb cc", .fonts = {block_font(' ')}, .size = 20});
    const Entity below = add_below(scene, column, Widget{.size = Vec2(10)});
    EXPECT_TRUE(near(edges_of(scene, text), {5, 5, 95, 65}));
    EXPECT_TRUE(near(edges_of(scene, below), {5, 69, 15, 79}));
    EXPECT_TRUE(near(edges_of(scene, column), {0, 0, 100, 84}));
}

TEST(Layout, FitsStacksAroundTheirChildrenWithNoOverlap) {
    std::mt19937 random(4);
    for (int round = 0; round < 20; ++round) {
        Scene scene;
        std::vector<Entity> stacks{add_below(scene, scene.add("canvas", native_canvas), Stack{})};
        for (int i = 0; i < 20; ++i) {
            const Entity parent = stacks[random() % stacks.size()];
            const Widget leaf{.anchor = Vec2(random() % 3) / 2.0f, .size = {1 + random() % 30, 1 + random() % 30}};
            const Stack stack{.direction = random() % 2 ? StackDirection::row : StackDirection::column};
            random() % 3 ? add_below(scene, parent, leaf)
                         : stacks.emplace_back(add_below(scene, parent, stack, Widget{.padding = Vec2(2)}));
        }
        for (const Entity stack : stacks) {
            const int axis = scene.get<Stack>(stack)->direction == StackDirection::column;
            const Vec4 around = edges_of(scene, stack, {2000, 2000});
            float reached = around[axis];
            for (const Entity child : scene.children(stack)) {
                const Vec4 own = edges_of(scene, child, {2000, 2000});
                ASSERT_TRUE(own.x >= around.x && own.y >= around.y && own.z <= around.z && own.w <= around.w);
                ASSERT_GE(own[axis], std::exchange(reached, own[axis + 2]));
            }
        }
    }
}

TEST(Layout, ComesFromASceneFileAndGoesBackToIt) {
    const Folder folder;
    folder.write("blocks.ttf", block_font_file('a', 'z'));
    Scene scene = load_scene(folder.write("a.scene.json", R"({"format": 1, "entities": [
        {"canvas": {"scaling": "native"}, "children": [
            {"name": "title", "label": {"text": "ab", "fonts": "blocks.ttf", "size": 20, "color": "#ff800040"}}]},
        {"name": "far", "sprite": {"layer": -3}}]})"));
    scene.assign("title.widget.offset", "-5,7");
    save_scene(scene, folder / "b.scene.json");
    Scene again = load_scene(folder / "b.scene.json");
    EXPECT_TRUE(near(edges_of(again, again.find("title")), {-5, 7, 25, 27}));
    EXPECT_EQ(again.get<Label>(again.find("title"))->color, Rgba8(255, 128, 0, 64));
    EXPECT_EQ(again.get<Sprite>(again.find("far"))->layer, -3);
    EXPECT_TRUE(refuses([&] { scene.assign("title.label.color", "orange"); }, {"color", "#20242c"}));
}

TEST(Layout, WarnsOfAWidgetOnNoCanvas) {
    const Warnings warnings;
    Scene scene;
    EXPECT_FALSE(corners_of(scene, scene.add("lost", Button{}), {10, 10}));
    EXPECT_TRUE(mentions(warnings.text(), {"lost", "canvas"}));
}

}  // namespace
}  // namespace lambent::test
