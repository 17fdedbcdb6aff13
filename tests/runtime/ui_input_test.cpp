#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "assets/text/shaping.h"
#include "lambent/scene_2d.h"
#include "support/block_font.h"
#include "support/checks.h"
#include "support/widgets.h"

namespace lambent::test {
namespace {

using Input = UiInput::Kind;
using enum UiEvent::Kind;
using Kinds = std::vector<UiEvent::Kind>;

struct UiInputs : testing::Test {
    Scene scene;
    Entity canvas = scene.add("canvas", native_canvas);

    UiResponse give(const std::vector<UiInput>& inputs) { return handle_ui_input(scene, {400, 300}, inputs); }
    UiResponse click_at(const Vec2& pixel) { return give({{Input::press, pixel}, {Input::release, pixel}}); }
    UiResponse strike(UiKey key, bool shift = false) {
        return give({{.kind = Input::key, .key = key, .shift = shift}});
    }
    UiResponse type(const std::string& text) { return give({{.kind = Input::text, .text = text}}); }
    Entity clicked_at(const Vec2& pixel) {
        const std::vector<UiEvent> events = click_at(pixel).events;
        const auto found = std::ranges::find(events, click, &UiEvent::kind);
        return found == events.end() ? Entity{} : found->widget;
    }
};

Kinds kinds_in(const UiResponse& response) {
    Kinds kinds;
    for (const UiEvent& event : response.events) kinds.push_back(event.kind);
    return kinds;
}

TEST_F(UiInputs, AClickLandsOnARotatedButtonAndMissesItsOldCorner) {
    const Entity button = add_below(scene, canvas, Widget{.offset = {100, 100}, .size = {100, 20}}, Button{});
    const Vec2 old_corner(198, 102);
    const Vec2 turned_end = Vec2(150, 110) + 45.0f * Vec2(std::sqrt(0.5f));
    EXPECT_EQ(clicked_at(old_corner), button);
    EXPECT_FALSE(clicked_at(turned_end));
    scene.edit<Widget>(button).rotation = 45;
    EXPECT_EQ(clicked_at(turned_end), button);
    EXPECT_FALSE(clicked_at(old_corner));
    scene.edit<Widget>(button).scale = Vec2(0.5f);
    EXPECT_FALSE(clicked_at(turned_end));
    scene.edit<Widget>(button).scale = Vec2(0);
    EXPECT_FALSE(clicked_at({150, 110}));
}

TEST_F(UiInputs, AButtonTellsOfHoverPressAndRelease) {
    const Entity button = add_below(scene, canvas, Widget{.size = Vec2(50)}, Button{});
    add_below(scene, button, Widget{.size = Vec2(30)}, Panel{});
    EXPECT_EQ(kinds_in(give({{Input::move, {10, 10}}, {Input::move, {40, 40}}})), Kinds{enter});
    EXPECT_EQ(kinds_in(click_at({10, 10})), (Kinds{press, release, click}));
    const UiResponse dragged_off =
        give({{Input::press, {10, 10}}, {Input::move, {90, 10}}, {Input::release, {90, 10}}});
    EXPECT_EQ(kinds_in(dragged_off), (Kinds{press, leave, release}));
    EXPECT_EQ(dragged_off.consumed, std::vector(3, true));
    EXPECT_FALSE(dragged_off.has_pointer);
}

TEST_F(UiInputs, WhatMissesTheUiIsLeftToTheGame) {
    const Entity panel = add_below(scene, canvas, Widget{.size = Vec2(50)}, Panel{});
    add_below(scene, canvas, Widget{.offset = {100, 0}}, Label{"score"});
    const UiResponse response = give({{Input::press, {110, 10}},
                                      {Input::release, {10, 10}},
                                      {Input::wheel, {10, 10}},
                                      {.kind = Input::key, .key = UiKey::tab},
                                      {.kind = Input::text, .text = "w"}});
    EXPECT_EQ(response.consumed, (std::vector{false, false, true, false, false}));
    scene.edit<Widget>(panel).blocks = false;
    EXPECT_EQ(click_at({10, 10}).consumed, std::vector(2, false));
}

TEST_F(UiInputs, TheTopmostIsHitUnlessItIsClippedHiddenOrDisabled) {
    const Entity lower = add_below(scene, canvas, Widget{.size = Vec2(100)}, Button{});
    const Entity frame = add_below(scene, canvas, Widget{.size = Vec2(20)});
    const Entity upper = add_below(scene, frame, Widget{.size = Vec2(50)}, Button{});
    EXPECT_EQ(clicked_at({40, 40}), upper);
    scene.edit<Widget>(frame).clips = true;
    EXPECT_EQ(clicked_at({40, 40}), lower);
    scene.edit<Widget>(frame).enabled = false;
    EXPECT_FALSE(clicked_at({10, 10}));
    scene.set(frame, Visibility{false});
    EXPECT_EQ(clicked_at({10, 10}), lower);
    EXPECT_FALSE(scene.get<Widget>(upper)->state.hovered);
}

TEST_F(UiInputs, ASliderFollowsADragPastItsEndsAndTheKeys) {
    const Entity slider =
        add_below(scene, canvas, Widget{.size = {120, 20}}, Slider{.min = 10, .max = 20, .step = 0.5f});
    EXPECT_EQ(kinds_in(give({{Input::press, {36, 10}}})), (Kinds{enter, press, change}));
    EXPECT_FLOAT_EQ(scene.get<Slider>(slider)->value, 12.5f);
    give({{Input::move, {390, 200}}, {Input::release, {390, 200}}});
    EXPECT_FLOAT_EQ(scene.get<Slider>(slider)->value, 20);
    set_focus(scene, slider);
    strike(UiKey::left);
    EXPECT_FLOAT_EQ(scene.get<Slider>(slider)->value, 19.5f);
}

TEST_F(UiInputs, TabGoesRoundTheControlsAndSpaceWorksThem) {
    const Entity box = add_below(scene, canvas, Checkbox{});
    add_below(scene, canvas, Button{}, Widget{.enabled = false});
    const Entity button = add_below(scene, canvas, Button{});
    click_at({5, 5});
    EXPECT_TRUE(scene.get<Checkbox>(box)->checked);
    EXPECT_FALSE(strike(UiKey::space).consumed[0]);
    for (const Entity next : {box, button, box}) EXPECT_EQ(strike(UiKey::tab).events.back().widget, next);
    EXPECT_EQ(kinds_in(strike(UiKey::space)), (Kinds{click, change}));
    EXPECT_FALSE(scene.get<Checkbox>(box)->checked);
    EXPECT_FALSE(strike(UiKey::other).consumed[0]);
    EXPECT_EQ(strike(UiKey::tab, true).events.back().widget, button);
    EXPECT_EQ(kinds_in(strike(UiKey::escape)), Kinds{blur});
    EXPECT_TRUE(refuses([&] { set_focus(scene, canvas); }, {"canvas", "no control"}));
}

TEST_F(UiInputs, ATextFieldEditsWholeCharacters) {
    const Entity field = add_below(scene, canvas, TextField{"ad", 5}, Label{.fonts = {block_font()}, .size = 20});
    // It has 10 of padding, and each character takes 15.
    EXPECT_TRUE(click_at({27, 10}).has_keyboard);
    EXPECT_EQ(kinds_in(type("\u00e9\n\u4e00xyz")), Kinds{change});
    EXPECT_EQ(scene.get<TextField>(field)->text, "a\u00e9\u4e00xd");
    for (const UiKey key : {UiKey::left, UiKey::backspace, UiKey::home, UiKey::erase, UiKey::other})
        EXPECT_TRUE(strike(key).consumed[0]);
    EXPECT_EQ(scene.get<TextField>(field)->text, "\u00e9xd");
    EXPECT_EQ(kinds_in(strike(UiKey::enter)), Kinds{submit});
    scene.set(field, Visibility{false});
    EXPECT_FALSE(type("w").consumed[0]);
}

TEST_F(UiInputs, AnAreaScrollsByWheelThumbAndFocus) {
    const Entity area = add_below(scene, canvas, Widget{.size = Vec2(100)}, ScrollArea{}, Stack{.gap = 0});
    std::vector<Entity> rows(8);
    for (Entity& row : rows) row = add_below(scene, area, Widget{.size = {0, 50}, .stretch = {1, 0}}, Button{});
    give({{Input::wheel, {10, 10}, {0, -1}}, {Input::wheel, {10, 10}, {0, -1}}});
    EXPECT_EQ(clicked_at({10, 10}), rows[2]);
    EXPECT_FALSE(clicked_at({10, 110}));
    give({{Input::wheel, {10, 10}, {0, 99}},
          {Input::press, {95, 5}},
          {Input::move, {95, 30}},
          {Input::release, {95, 30}}});
    EXPECT_FLOAT_EQ(scene.get<ScrollArea>(area)->offset.y, 100);
    strike(UiKey::tab, true);
    EXPECT_FLOAT_EQ(scene.get<ScrollArea>(area)->offset.y, 300);
}

TEST_F(UiInputs, ACallbackMayDestroyItsWidget) {
    int calls = 0;
    add_below(scene, canvas, Checkbox{}, Widget{.on_event = [&](const UiEvent& event) {
                  ++calls;
                  if (event.kind == click) event.scene->destroy(event.widget);
              }});
    click_at({5, 5});
    EXPECT_EQ(calls, 4);
    EXPECT_TRUE(scene.children(canvas).empty());
}

TEST_F(UiInputs, ALayerIsAskedFirst) {
    add_below(scene, canvas, Widget{.size = Vec2(50)}, Button{});
    const auto menu = std::make_shared<Scene>();
    add_below(*menu, menu->add("canvas", native_canvas), Widget{.size = Vec2(20)}, Button{});
    scene.add("menu", SceneLayer{{menu}});
    EXPECT_EQ(click_at({10, 10}).events.back().scene, menu.get());
    EXPECT_EQ(click_at({40, 40}).events.back().scene, &scene);
}

TEST_F(UiInputs, AnyInputKeepsValuesInRangeAndEventsInPairs) {
    const Entity area = add_below(scene, canvas, Widget{.size = {200, 70}, .rotation = 10}, ScrollArea{}, Stack{});
    const Entity slider = add_below(scene, area, Slider{});
    const Entity field = add_below(scene, area, TextField{.max_length = 6});
    for (int i = 0; i < 3; ++i) add_below(scene, area, Checkbox{}, Label{"box"});
    std::mt19937 random(5);
    std::map<UiEvent::Kind, int> counts;
    for (int i = 0; i < 1500; ++i) {
        const UiInput input{Input(random() % 6),       {random() % 220, random() % 90},
                            Vec2(random() % 3) - 1.0f, UiKey(random() % 13),
                            random() % 2 == 0,         random() % 2 ? "\u00e9" : "a\xff"};
        for (const UiEvent::Kind kind : kinds_in(give({input}))) ++counts[kind];
        for (const auto& [on, off] : {std::pair(enter, leave), {press, release}, {focus, blur}})
            ASSERT_TRUE(counts[on] == counts[off] || counts[on] == counts[off] + 1);
        ASSERT_EQ(scene.get<Slider>(slider)->value, std::clamp(scene.get<Slider>(slider)->value, 0.0f, 1.0f));
        const std::vector<CodePoint> typed = decode_utf8(scene.get<TextField>(field)->text);
        ASSERT_TRUE(typed.size() <= 6 && !std::ranges::contains(typed, U'\ufffd', &CodePoint::code));
    }
    EXPECT_GT(counts[change], 20);
}

}  // namespace
}  // namespace lambent::test
