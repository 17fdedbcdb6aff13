#include <random>

#include "gpu/vulkan/surface.h"
#include "runtime/viewer/navigator.h"
#include "runtime/viewer/pacer.h"
#include "runtime/window/buttons.h"
#include "runtime/window/gamepad.h"
#include "support/games.h"
#include "support/rendering.h"

namespace lambent::test {
namespace {

using Kind = InputEvent::Kind;

Input input_of(const std::vector<InputEvent>& events) {
    Input input;
    for (const InputEvent& event : events) input.take(event);
    return input;
}

TEST(Input, KeepsATapThatFallsWithinOneFrame) {
    Input input = input_of({{Kind::press, "w"}, {Kind::press, "a"}, {Kind::release, "a"}, {Kind::release, "s"}});
    EXPECT_TRUE(input.pressed("a") && input.released("a") && !input.down("a") && !input.released("s"));
    input.begin_frame();
    input.take({Kind::repeat, "w"});
    EXPECT_TRUE(input.down("W") && !input.pressed("w") && !input.released("a"));
}

TEST(Input, AGamepadHasADeadZoneAndLetsGoWhenUnplugged) {
    Gamepad pad;
    GLFWgamepadstate state{.axes = {0.1f, -0.1f, 0.6f, -0.8f, -1.0f, 1.0f}};
    state.buttons[GLFW_GAMEPAD_BUTTON_DPAD_LEFT] = GLFW_PRESS;
    Input input = input_of(pad.events_for(state));
    EXPECT_TRUE(input.pressed("pad_left"));
    EXPECT_TRUE(
        near(Vec4(input.axis("left_x"), input.axis("right_x"), input.axis("right_y"), input.axis("right_trigger")),
             DVec4(0, 0.6, 0.8, 1)));
    EXPECT_TRUE(pad.events_for(state).empty());
    for (const InputEvent& event : pad.events_for(std::nullopt)) input.take(event);
    EXPECT_TRUE(!input.down("pad_left") && input.axis("right_y") == 0.0f && input.axis("right_trigger") == 0.0f);
}

TEST(Recordings, ComeBackFromTheirFile) {
    std::mt19937 random(1);
    std::uniform_real_distribution<float> number(-1.0f, 1.0f);
    Recording made{Size{640, 360}, 30.0, 500};
    for (int i = 0; i < 300; ++i) {
        const auto kind = static_cast<Kind>(random() % 8);
        InputEvent event{kind, all_buttons()[random() % all_buttons().size()]};
        if (kind >= Kind::move) event = {kind, "", {900 * number(random), number(random)}};
        if (kind == Kind::axis) event = {kind, pad_axes()[random() % 6], {number(random), 0}};
        if (kind == Kind::text) event = {kind, "é\""};
        made.events[random() % 400].push_back(event);
    }
    const Folder folder;
    save_recording(made, folder / "a.json");
    const Recording read = load_recording(folder / "a.json");
    EXPECT_TRUE(read.events == made.events && read.size == made.size && read.fps == 30.0 && read.length == 500);
}

TEST(Recordings, TakeWhatPeopleTypeAndNameEachMistake) {
    const Folder folder;
    const auto read = [&](const std::string& events) {
        return load_recording(
            folder.write("in.json", "\xEF\xBB\xBF// typed\r\n{\"format\": 1, \"events\": [" + events + "]}"));
    };
    const Recording typed =
        read(R"({"frame": 9, "press": "Space", "for": 3}, {"frame": 2, "click": [5, 6]}, {"frame": 0, "press": 1})");
    EXPECT_EQ(typed.length, 13u);
    EXPECT_TRUE((typed.at(12) == std::vector<InputEvent>{{Kind::release, "space"}}));
    EXPECT_TRUE(input_of(typed.at(2)).released("mouse_left") && input_of(typed.at(0)).down("1"));
    EXPECT_TRUE(refuses([&] { read(R"({"frame": 0, "press": "w"}, {"frame": 1, "press": "entr"})"); },
                        {"in.json", "event 2", "\"enter\""}));
    EXPECT_TRUE(refuses([&] { read(R"({"press": "w"})"); }, {"frame"}));
    EXPECT_TRUE(refuses([&] { read(R"({"frame": 0, "hold": "w"})"); }, {"\"hold\"", "press"}));
    EXPECT_TRUE(refuses([&] { read(R"({"frame": 0, "move": [1]})"); }, {"move", "two numbers"}));
    EXPECT_TRUE(refuses([&] { read(R"({"frame": 0, "axis": "left_x", "value": 2})"); }, {"value", "greatest"}));
}

TEST(Navigator, OrbitsItsPivotAndPansWithThePointer) {
    constexpr Size size{400, 200};
    const auto drag = [&](Navigator& navigator, const std::string& button, const Vec2& by) {
        EXPECT_TRUE(navigator.steer(input_of({{Kind::move}, {Kind::press, button}, {Kind::move, "", by}}), 0.0, size));
        return navigator.viewpoint().pose;
    };
    Navigator navigator(view_from({0, 0, 10}, {0, 0, 0}), {DVec3(-1.0), DVec3(1.0)});
    EXPECT_FALSE(navigator.steer(input_of({{Kind::move}, {Kind::move, "", {9, 9}}}), 1.0, size));
    EXPECT_TRUE(near(drag(navigator, "mouse_left", {-100, 0}).translation, DVec3(10, 0, 0)));
    EXPECT_TRUE(near(drag(navigator, "mouse_left", {0, 5000}).translation, DVec3(0, 10, 0)));
    drag(navigator, "mouse_middle", {30, -20});
    EXPECT_TRUE(near(pixel_of(DVec3(0.0), navigator.viewpoint(), size), glm::dvec2(230, 80), 1e-3));
    const DVec3 eye = navigator.viewpoint().pose.translation;
    EXPECT_TRUE(near(drag(navigator, "mouse_right", {50, -200}).translation, eye));

    const DVec3 pivot = navigator.pivot();
    navigator.steer(input_of({{Kind::wheel, "", {0, 3}}}), 0.0, size);
    EXPECT_TRUE(near(navigator.pivot(), pivot));
    EXPECT_LT(distance(navigator.viewpoint().pose.translation, pivot), 7.0);
    navigator.steer(input_of({{Kind::press, "w"}}), 1.0, size);
    EXPECT_GT(dot(navigator.pivot() - pivot, pivot - eye), 10.0);
}

TEST(Pacer, SettlesOnALargeSizeThatIsQuickEnough) {
    for (const double whole_ms : {16.0, 60.0, 70.0, 200.0, 500.0, 900.0}) {
        Pacer pacer;
        pacer.note(5000.0);  // a hitch, which it must get over
        const auto cost = [&] { return whole_ms * pacer.scale() * pacer.scale(); };
        for (int i = 0; i < 100; ++i) pacer.note(cost());
        const float settled = pacer.scale();
        for (int i = 0; i < 20; ++i, pacer.note(cost())) ASSERT_EQ(pacer.scale(), settled);
        EXPECT_LE(cost(), 1000.0 / 15.0);
        EXPECT_TRUE(settled == 1.0f || cost() > 25.0) << whole_ms;
    }
}

TEST(Swapchains, TakeHdr10WhereItIsOfferedAndElseSrgbThatIsNotEncodedTwice) {
    std::vector<VkSurfaceFormatKHR> offered{{VK_FORMAT_B8G8R8A8_SRGB}, {VK_FORMAT_B8G8R8A8_UNORM}};
    EXPECT_EQ(gpu::choose_format(offered, true).format, VK_FORMAT_B8G8R8A8_UNORM);
    offered.push_back({VK_FORMAT_A2B10G10R10_UNORM_PACK32, VK_COLOR_SPACE_HDR10_ST2084_EXT});
    EXPECT_EQ(gpu::choose_format(offered, true).colorSpace, VK_COLOR_SPACE_HDR10_ST2084_EXT);
    EXPECT_EQ(gpu::choose_format(offered, false).colorSpace, VK_COLOR_SPACE_SRGB_NONLINEAR_KHR);
    const std::vector modes{VK_PRESENT_MODE_IMMEDIATE_KHR, VK_PRESENT_MODE_FIFO_KHR};
    EXPECT_EQ(gpu::choose_mode(modes, true), VK_PRESENT_MODE_FIFO_KHR);
    EXPECT_EQ(gpu::choose_mode(modes, false), VK_PRESENT_MODE_IMMEDIATE_KHR);
}

}  // namespace
}  // namespace lambent::test
