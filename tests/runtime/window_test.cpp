// The real window, with real keys and clicks.
#include <algorithm>
#include <thread>

#include "lambent/ui.h"
#include "support/games.h"
#include "support/on_a_desktop.h"
#include "support/rendering.h"

namespace lambent::test {
namespace {

constexpr Rgba8 red(255, 0, 0, 255);
constexpr Rgba8 green(0, 255, 0, 255);
constexpr Rgba8 blue(0, 0, 255, 255);

TEST_F(OnADesktop, AWindowShowsWhatARendererDrawsAtEverySize) {
    Scene scene = furnace_scene(0.5f);
    scene.settings.background.mode = BackgroundMode::sky;
    scene.settings.antialiasing = Antialiasing::automatic;
    scene.settings.samples = 3;  // too few for a lattice, which a window never uses
    scene.add("camera", look_at({1, 2, 3}, {0, 0, 0}), Camera());
    const Entity box = scene.add("box", Shape(), flat({1.0f, 0.2f, 0.0f}));
    Window window({{160, 90}, {.validate = true}});
    desktop().find_window();

    for (const Size size : {Size{160, 90}, Size{97, 131}}) {
        desktop().act(compose("windowsize @ $ $", size.width, size.height));
        ASSERT_TRUE(eventually([&] { return window.poll(), window.size() == size; }));
        // More frames in flight than the swapchain has images, while what they use comes and goes.
        for (int i = 0; i < 8; ++i) {
            scene.edit<Shape>(box).divisions = 1 + 8 * i;
            ASSERT_TRUE(window.draw(scene, {.size = {size.width / (1 + i % 2), size.height}, .in_motion = true}));
        }
        ASSERT_TRUE(window.draw(scene, {.size = size, .cut = true}));
        const Image expected = renderer().render(scene, {.size = size, .cut = true}).image;
        EXPECT_TRUE(window.picture().image.pixels == expected.pixels);
        EXPECT_TRUE(shows([&](const Image& now) { return now.pixels == expected.pixels; }));
        scene.settings.window.vsync = false;
    }

    desktop().act("windowminimize @");
    ASSERT_TRUE(eventually([&] { return window.poll(), window.size().area() == 0; }));
    EXPECT_FALSE(window.draw(scene, {}));
    // It puts its picture back by itself.
    const Image before = shot;
    desktop().act("windowactivate @");
    EXPECT_TRUE(shows([&](const Image& now) { return window.poll(), now.pixels == before.pixels; }));

    scene.settings.samples = 65536;
    desktop().act("key x");
    EXPECT_FALSE(window.draw(scene, {.size = window.size()}));
    EXPECT_TRUE(std::ranges::contains(window.poll(), InputEvent{InputEvent::Kind::press, "x"}));
}

TEST_F(OnADesktop, AGameTakesKeysAndClicksAndItsRecordingReplays) {
    folder.write("game.scene.json", R"({"format": 1, "entities": [{"canvas": {"scaling": "native"},
        "script": {"file": "game.lua"}, "children": [
            {"name": "back", "widget": {"stretch": 1, "blocks": false}, "panel": {"color": "#ff0000"}},
            {"widget": {"size": [40, 30]}, "button": {}}]}]})");
    const std::string script = R"(
        local function paint(color) scene.find("back").panel.color = color print(color) end
        function on_click() paint("#0000ff") end
        function on_update()
            if input.pressed("g") then paint("#00ff00") end
            if input.text() ~= "" then print("typed " .. input.text()) end
            if input.pressed("mouse_left") then print("click", input.pointer()) end
            if input.pressed("l") then settings.window.locks_cursor = true end
            if settings.window.locks_cursor and input.motion().x > 0 then print("looked", input.pointer()) end
            if input.pressed("q") then game.quit(5) end
        end)";
    folder.write("game.lua", script);
    Process& game = start("play game.scene.json --size 200x120 --record in.json");
    ASSERT_TRUE(shows({200, 120}, red));
    EXPECT_EQ(desktop().act("getwindowname @"), "game.scene.json\n");
    desktop().act("key shift+g");
    EXPECT_TRUE(shows({200, 120}, green));
    desktop().act("mousemove --window @ 20 15 click 1 mousemove --window @ 150 70 click 1");
    EXPECT_TRUE(shows({200, 120}, blue));
    EXPECT_TRUE(prints("typed G\n#0000ff\nclick\tvec(150, 70)\n"));

    desktop().act("windowsize @ 333 222");
    EXPECT_TRUE(shows({333, 222}, blue));
    desktop().act("key F11");
    EXPECT_TRUE(shows({800, 600}, blue));
    desktop().act("key F11");
    EXPECT_TRUE(shows({333, 222}, blue));

    // A locked cursor cannot leave the window, however far the mouse goes.
    desktop().act("mousemove --window @ 100 100 key l");
    ASSERT_TRUE(prints("typed l"));
    EXPECT_TRUE(
        eventually([&] { return desktop().act("mousemove_relative 40 0"), folder.read("out").contains("looked"); }));
    desktop().act("key Escape key q");
    ASSERT_EQ(game.wait(), 5);
    EXPECT_EQ(folder.read("err"), "");

    const std::string played = folder.read("out");
    ASSERT_EQ(Process(compose("cd '$' && exec '$' play game.scene.json --headless --input in.json >out",
                              folder.path().string(), LAMBENT_CLI))
                  .wait(),
              5);
    EXPECT_EQ(folder.read("out"), played);
}

TEST_F(OnADesktop, ARunningGameTakesAnEditedScriptAndFramesEndsIt) {
    folder.write("game.scene.json", R"({"format": 1, "entities": [{"canvas": {}, "script": {"file": "game.lua"},
        "children": [{"name": "back", "widget": {"stretch": 1}, "panel": {}}]}]})");
    const auto paint = [&](const char* color) {
        folder.write("game.lua", compose("scene.find('back').panel.color = '$'", color));
    };
    paint("#ff0000");
    Process& game = start("play game.scene.json --size 64x48");
    ASSERT_TRUE(shows({64, 48}, red));
    paint("#00ff00");
    EXPECT_TRUE(shows({64, 48}, green));
    desktop().act("key alt+F4");
    EXPECT_EQ(game.wait(), 0);

    for (const char* command : {"play", "view"}) {
        EXPECT_EQ(Process(compose("cd '$' && exec '$' $ game.scene.json --size 64x48 --frames 3 -o $.png",
                                  folder.path().string(), LAMBENT_CLI, command, command))
                      .wait(),
                  0);
    }
    EXPECT_EQ(load_image(folder / "play.png")->at(9, 9), green);
    EXPECT_EQ(load_image(folder / "view.png")->size, (Size{64, 48}));
}

TEST_F(OnADesktop, TheViewerOrbitsReloadsAndIdles) {
    // A square that is red from the front, and not seen from behind.
    const auto write_model = [&](const char* color) {
        GltfBuilder gltf;
        gltf.add("nodes", R"({"mesh": $})",
                 gltf.square_of(compose(R"({"pbrMetallicRoughness": {"baseColorFactor": [$, 1]},
            "extensions": {"KHR_materials_unlit": {}}})",
                                        color)));
        folder.write("model.glb", gltf.glb());
    };
    write_model("1, 0, 0");
    const std::string options =
        " model.glb --size 320x200 --orbit 0,0 --env none --tonemap none --background '#0000ff' --samples 2";
    Process& viewer = start("view" + options);
    constexpr Size size{320, 200};
    ASSERT_TRUE(shows(size, red));

    // A screenshot has no overlay, and is what `render` draws.
    desktop().act("key p");
    ASSERT_TRUE(eventually([&] { return exists(folder / "model-001.png"); }));
    ASSERT_EQ(Process(compose("cd '$' && exec '$' render$ -o still.png", folder.path().string(), LAMBENT_CLI, options))
                  .wait(),
              0);
    EXPECT_TRUE(load_image(folder / "model-001.png")->pixels == load_image(folder / "still.png")->pixels);

    desktop().act("mousemove --window @ 60 100 mousedown 1 mousemove --window @ 260 100 mouseup 1");
    EXPECT_TRUE(shows(size, blue));
    desktop().act("mousedown 1 mousemove --window @ 60 100 mouseup 1");
    EXPECT_TRUE(shows(size, red));
    desktop().act("click --repeat 6 --delay 1 4");
    EXPECT_TRUE(shows([](const Image& now) { return now.at(315, 5) == red; }));
    desktop().act("key f");
    EXPECT_TRUE(shows([](const Image& now) { return now.at(315, 5) == blue && now.at(15, 15) == blue; }));
    desktop().act("key h");
    EXPECT_TRUE(shows([](const Image& now) { return now.at(15, 15).b < 128; }));
    desktop().act("key h key v");
    EXPECT_TRUE(shows([](const Image& now) { return now.at(160, 100) != red && now.at(15, 15).b > 128; }));
    desktop().act("key shift+v");

    folder.write("model.glb", "glTF, half written");
    EXPECT_TRUE(eventually([&] { return !is_empty(folder / "err"); }));
    EXPECT_TRUE(shows(size, red));
    write_model("0, 1, 0");
    EXPECT_TRUE(shows(size, green));

    EXPECT_TRUE(eventually([&] {
        const long before = viewer.ticks();
        std::this_thread::sleep_for(std::chrono::milliseconds(400));
        return viewer.ticks() == before;
    }));
    desktop().act("key Escape");
    EXPECT_EQ(viewer.wait(), 0);
}

}  // namespace
}  // namespace lambent::test
