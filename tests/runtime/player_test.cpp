// The example games, and `lambent play` with no window.
#include "lambent/ui.h"
#include "support/games.h"
#include "support/gltf_builder.h"
#include "support/programs.h"
#include "support/rendering.h"

namespace lambent::test {
namespace {

// Plays an example from its recording, and gives the scene file of where that ends.
std::string play_to_win(const std::string& name, const std::string& count) {
    const std::filesystem::path project = std::filesystem::path(LAMBENT_EXAMPLES) / name;
    const Recording recording = load_recording(project / "win.input.json");
    const Warnings warnings;
    Game game(load_scene(project / "game.scene.json"), {.project = project, .sound = SoundOutput::loopback});
    Scene& scene = game.scene();
    float loudest = 0.0f;
    for (std::size_t index = 0; index < recording.length; ++index) {
        game.step(1.0 / recording.fps, recording.at(index));
        for (const Vec2& sample : game.listen(80)) loudest = std::max(loudest, sample.x);
        if (index == recording.length / 2) {
            EXPECT_FALSE(scene.is_visible(scene.find("ending")));
        }
    }
    EXPECT_TRUE(scene.is_visible(scene.find("ending")));
    EXPECT_TRUE(mentions(scene.get<Label>(scene.find("count"))->text, {count}));
    EXPECT_GT(loudest, 0.05f);
    const Folder folder;
    save_scene(scene, folder / "end.scene.json");

    const std::vector<InputEvent> enter{{InputEvent::Kind::press, "enter"}};
    game.step(frame, enter);
    run_for(game, 2);
    EXPECT_FALSE(scene.is_visible(scene.find("ending")));
    EXPECT_TRUE(mentions(scene.get<Label>(scene.find("count"))->text, {" 0 / "}));
    EXPECT_EQ(warnings.text(), "");
    return folder.read("end.scene.json");
}

TEST(Examples, OrbsIsWonAndEndsTheSameEachTime) {
    EXPECT_TRUE(play_to_win("orbs", "5 / 5") == play_to_win("orbs", "5 / 5"));
}

TEST(Examples, VaultIsWonAndEndsTheSameEachTime) {
    EXPECT_TRUE(play_to_win("vault", "5 / 5") == play_to_win("vault", "5 / 5"));
}

TEST(Examples, VaultIsExportedFromTheBuildAndWonInAnotherFolder) {
    const Folder folder;
    const auto run = [&](const std::string& command) {
        return Process(compose("cd '$' && $", folder.path().string(), command)).wait();
    };
    ASSERT_EQ(run(compose("'$' export '$/vault/game.scene.json' -o made 2>err", LAMBENT_CLI, LAMBENT_EXAMPLES)), 0)
        << folder.read("err");
    rename(folder / "made", folder / "else where");
    folder.write("else where/game/rules.lua", folder.read("else where/game/rules.lua") +
                                                  "function on_start() taken, total = 0, 5; timer.every(1, function() "
                                                  "if taken == 5 then game.quit(7) end end) end");
    EXPECT_EQ(run(compose("env -i 'else where/play' --headless --input '$/vault/win.input.json'", LAMBENT_EXAMPLES)),
              7);
}

TEST(Examples, CavernIsWonAndEndsTheSameEachTime) {
    EXPECT_TRUE(play_to_win("cavern", "4 / 4") == play_to_win("cavern", "4 / 4"));
}

// In its folder, a white panel slides right by a pixel in each frame that D is held.
class Headless : public testing::Test {
protected:
    Headless() {
        folder.write("game.scene.json", R"({"format": 1, "entities": [{"canvas": {"scaling": "native"}, "children": [
            {"widget": {"size": [1, 8]}, "panel": {"color": "#ffffff"}, "script": {"file": "slide.lua"}}]}]})");
        folder.write("slide.lua", R"(function on_update()
            if input.down("d") then self.widget.offset = self.widget.offset + vec(1, 0) end
            assert(not input.down("x"), "no x, please") end)");
        folder.write("in.json", R"({"format": 1, "size": [16, 8], "events": [{"frame": 2, "press": "d", "for": 3},
                                                                             {"frame": 9, "press": "x"}]})");
    }

    int run(const std::string& arguments) const {
        return Process(compose("cd '$' && exec env -u DISPLAY -u WAYLAND_DISPLAY -u XDG_RUNTIME_DIR '$' $ >out 2>err",
                               folder.path().string(), LAMBENT_CLI, arguments))
            .wait();
    }
    std::string err() const { return is_empty(folder / "err") ? "" : folder.read("err"); }
    std::ptrdiff_t column_in(const std::string& file) const {
        const Asset<Image> image = load_image(folder / file);
        return std::ranges::find(image->pixels, Rgba8(255)) - image->pixels.begin();
    }

    Folder folder;
};

TEST_F(Headless, SavesTheLastFrameOrEveryFrame) {
    ASSERT_EQ(run("play game.scene.json --headless --frames 8 --input in.json -o last.png"), 0) << err();
    EXPECT_EQ(load_image(folder / "last.png")->size, (Size{16, 8}));
    EXPECT_EQ(column_in("last.png"), 3);
    ASSERT_EQ(run("play game.scene.json --headless --frames 6 --input in.json -o 'film/#.png'"), 0) << err();
    for (int index = 0; index < 6; ++index)
        EXPECT_EQ(column_in(compose("film/$.png", index)), std::clamp(index - 1, 0, 3));
}

TEST_F(Headless, FailsForAScriptsErrorAndForBadUsage) {
    EXPECT_EQ(run("play game.scene.json --headless --input in.json"), 1);
    EXPECT_TRUE(mentions(err(), {"slide.lua:3: no x, please", "traceback"}));
    EXPECT_EQ(run("play game.scene.json --headless"), 2);
    EXPECT_EQ(run("play --headless --frames 1"), 2);
    EXPECT_EQ(run("play game.scene.json --headless --input lost.json"), 1);
    EXPECT_TRUE(mentions(err(), {"lost.json"}));
}

TEST_F(Headless, WithNoDisplayTheErrorPointsToRender) {
    for (const std::string command : {"view", "play"}) {
        EXPECT_EQ(run(command + " game.scene.json"), 3);
        EXPECT_TRUE(mentions(err(), {"cannot open a window", "lambent render"}));
    }
}

TEST_F(Headless, RenderLoadsNoneOfThePlayersLibraries) {
    ASSERT_EQ(Process(compose("exec ldd '$' >'$'", LAMBENT_CLI, (folder / "out").string())).wait(), 0);
    const std::string libraries = folder.read("out");
    EXPECT_TRUE(libraries.contains("libvulkan"));
    for (const char* name : {"glfw", "lua", "Jolt", "openal", "sndfile"})
        EXPECT_FALSE(libraries.contains(compose("lib$", name))) << name;
}

#ifdef __x86_64__
TEST(Processor, OneWithoutAvx2IsNamedAsTheCause) {
    const Folder folder;
    for (const char* command : {"view a.glb", "edit"}) {
        Process lambent(compose("GLIBC_TUNABLES=glibc.cpu.hwcaps=-AVX2 '$' $ 2>'$'", LAMBENT_CLI, command,
                                (folder / "err").string()));
        EXPECT_EQ(lambent.wait(), 3);
        EXPECT_TRUE(mentions(folder.read("err"), {"AVX2"}));
    }
}
#endif

}  // namespace
}  // namespace lambent::test
