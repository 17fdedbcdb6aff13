// What a run may replace, and what it keeps.
#include <set>

#include <algorithm>

#include "cli/command_line.h"
#include "core/json.h"

namespace lambent::test {
namespace {

namespace fs = std::filesystem;

class Outputs : public CommandLine {
protected:
    int draw(const std::string& arguments) const {
        return run("render --size 8x8 --samples 1 --report r.json " + arguments);
    }
    std::size_t drawn() const { return Json::parse(folder.read("r.json"))["jobs"].items()[0]["frames_drawn"].count(); }
    void write_textured(const std::string& name, const std::string& texture) const {
        folder.write(name + ".mtl", "newmtl m\nmap_Kd " + texture + "\n");
        folder.write(name + ".obj",
                     "mtllib " + name + ".mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n");
    }
};

TEST_F(Outputs, NoneReplacesWhatALaterInputUsesEvenIfItIsNamedOrLambentWroteIt) {
    write_textured("last", "model.png");
    folder.write("second.glb", gltf.glb());
    folder.write("third.glb", gltf.glb());
    ASSERT_EQ(draw("model.glb -o model.png --background '#00ff00'"), 0);
    const std::string texture = folder.read("model.png");
    EXPECT_EQ(draw("model.glb second.glb third.glb last.obj -o '{name}.png' --overwrite"), 1);
    EXPECT_TRUE(mentions(err(), {"model.png", "part of an input", "1 of 4"}));
    EXPECT_EQ(folder.read("model.png"), texture);

    // The input that uses it falls to the other shard.
    save_image(Image({1, 1}), folder / "model.png");
    folder.write("jobs", R"({"input": "model.glb", "output": "model.png"})"
                         "\n"
                         R"({"input": "last.obj", "output": "b.png"})");
    EXPECT_EQ(draw("--jobs jobs --shard 0/2"), 1);
    for (const char* command : {"bench last.obj", "play last.obj --headless --frames 1"})
        EXPECT_EQ(run(std::string(command) + " -o model.png"), 1) << command;
    EXPECT_EQ(load_image(folder / "model.png")->size, (Size{1, 1}));
}

TEST_F(Outputs, APatternReplacesOnlyWhatLambentWroteAndNobodyHasChanged) {
    folder.write("model.png", "a photograph");
    EXPECT_EQ(draw("model.glb -o '{name}.png'"), 1);
    EXPECT_TRUE(mentions(err(), {"model.png", "--overwrite"}));
    EXPECT_EQ(folder.read("model.png"), "a photograph");
    EXPECT_EQ(draw("model.glb -o '{name}.png' --overwrite"), 0);
    last_write_time(folder / "model.png", fs::file_time_type::clock::now() + std::chrono::hours(1));
    EXPECT_EQ(draw("model.glb -o '{name}.png'"), 0) << err();
    folder.write("model.png", "retouched");
    EXPECT_EQ(draw("model.glb -o '{name}.png'"), 1);

    folder.write("ids.json", "notes");
    EXPECT_EQ(draw("model.glb --aov id=ids.npy"), 1);
    EXPECT_EQ(folder.read("ids.json"), "notes");
    EXPECT_FALSE(exists(folder / "ids.npy"));
}

TEST_F(Outputs, AReplacedFileKeepsItsPermissions) {
    for (const auto mode : {fs::perms(0600), fs::perms(0666)}) {
        permissions(folder.write("a.png", "old"), mode);
        save_image(Image({1, 1}), folder / "a.png");
        EXPECT_EQ(status(folder / "a.png").permissions(), mode);
    }
}

TEST_F(Outputs, SkippingKeepsOnlyWhatTheSameInputAndOptionsWouldGive) {
    write_textured("sign", "paint.png");
    save_image(Image({1, 1}, Rgba8(255)), folder / "paint.png");
    const auto redrawn = [&](const std::string& more) {
        EXPECT_EQ(draw("sign.obj -o set/#.png --skip-existing " + more), 0) << err();
        return drawn();
    };
    EXPECT_EQ(redrawn("--turntable 2"), 2);
    EXPECT_EQ(redrawn("--threads 1 --turntable 2"), 0);
    EXPECT_EQ(redrawn("--turntable 3"), 3);
    save_image(Image({1, 1}, Rgba8(0, 0, 255, 255)), folder / "paint.png");
    EXPECT_EQ(redrawn("--turntable 3"), 3);
    // A shorter sequence would leave the third frame among its own.
    EXPECT_EQ(draw("sign.obj -o set/#.png --skip-existing --turntable 2"), 1);
    EXPECT_TRUE(mentions(err(), {"set/2.png", "longer sequence"}));
}

TEST_F(Outputs, APngGoesToStandardOutputAndAMissingFolderIsMade) {
    ASSERT_EQ(draw("model.glb -o new/a.png"), 0) << err();
    ASSERT_EQ(draw("model.glb -o -"), 0) << err();
    EXPECT_EQ(out(), folder.read("new/a.png"));
    EXPECT_EQ(draw("model.glb -o - --turntable 2"), 2);
}

TEST_F(Outputs, AFolderIsABatchOfItsModelsAndASheetShowsThem) {
    for (const char* name : {"in/a.glb", "in/deep/a.glb", "in/.hidden/a.glb"}) folder.write(name, gltf.glb());
    folder.write("in/a.obj", "not one");
    folder.write("in/notes.txt", "nor this");
    EXPECT_EQ(draw("in -o 'to/{name}.png' --sheet sheet.png --tonemap none --eye=0,0,1"), 1);
    EXPECT_TRUE(mentions(err(), {"in/a.obj", "1 of 3"}));
    EXPECT_TRUE(exists(folder / "to/a.glb.png") && exists(folder / "to/deep/a.png"));
    EXPECT_EQ(std::ranges::count(load_image(folder / "sheet.png")->pixels, Rgba8(255, 0, 0, 255)), 2 * 8 * 8);
}

TEST_F(Outputs, AnExportShipsWhatAGameCanLoadAndSaysWhatItLeft) {
    for (const char* part :
         {"home/lib/a", "home/licenses/a", "home/LICENSE", "home/bin/lambent-player", "private/key.png",
          "game/contract.txt", "game/backup.zip", "game/.env", "game/art/stone.png", "game/a.lua"})
        folder.write(part, "--");
    fs::copy_file(LAMBENT_CLI, folder / "home/bin/lambent");
    folder.write("game/keys.json", R"({"token": "secret"})");
    folder.write("game/level.json", R"({"format": 1, "entities": []})");
    folder.write("game/tint.inc", "const float tint = 0.5;");
    folder.write("game/a.wshader", "#include \"tint.inc\"\nvoid surface(in SurfaceInput i, inout SurfaceOutput o) {}");
    folder.write("game/game.scene.json", R"({"format": 1})");
    fs::create_symlink("../private", folder / "game/outside");
    fs::create_symlink(".env", folder / "game/disguised.png");
    fs::create_symlink(folder / "game/art", folder / "game/textures");
    // Lambent's own path is only an argument here.
    ASSERT_EQ(run("export game/game.scene.json -o made", R"(sh -c 'exec home/bin/lambent "$@"')"), 0) << err();

    std::set<std::string> shipped;
    for (const fs::path& file : fs::recursive_directory_iterator(folder / "made/game"))
        shipped.insert(file.lexically_relative(folder / "made/game"));
    EXPECT_EQ(shipped, (std::set<std::string>{".lambent-saves", "a.lua", "a.wshader", "art", "art/stone.png",
                                              "game.scene.json", "level.json", "textures", "tint.inc"}));
    EXPECT_EQ(read_symlink(folder / "made/game/textures"), "art");
    EXPECT_TRUE(mentions(err(), {"contract.txt", "backup.zip", "keys.json", "outside", "disguised.png"}));
}

TEST_F(Outputs, AnExportIsRefusedIfAnyLevelNeedsAFileOutsideTheGame) {
    folder.write("game/game.scene.json", R"({"format": 1})");
    folder.write("game/two.scene.json", R"({"format": 1, "entities": [{"model": {"file": "../model.glb"}}]})");
    EXPECT_EQ(run("export game/game.scene.json -o made"), 1);
    EXPECT_TRUE(mentions(err(), {"game/two.scene.json", "model.glb", "the game's folder"}));
    EXPECT_FALSE(err().contains(".part")) << err();
    EXPECT_FALSE(exists(folder / "made"));
}

TEST_F(Outputs, InfoGivesNamesThatSetTakes) {
    gltf.add("nodes", R"({"name": "sign", "mesh": 0})");
    gltf.add("nodes", R"({"mesh": 0})");
    folder.write("model.glb", gltf.glb());
    ASSERT_EQ(run("info model.glb --json"), 0) << err();
    const Json info = Json::parse(out());
    EXPECT_EQ(info["triangles"].count(), 6);
    std::set<std::string> keys;
    for (const Json& entity : info["entities"].items()) {
        keys.insert(entity["part"].string_or(""));
        Scene scene = load_scene(folder / "model.glb");
        scene.assign(entity["address"].string() + ".visibility.visible", "false");
        ASSERT_EQ(scene.all<Visibility>().size(), 1) << entity.dump();
        EXPECT_EQ(scene.name(scene.all<Visibility>()[0]), entity["name"].string());
    }
    EXPECT_TRUE(keys.contains("sign") && keys.contains("sign#2") && keys.contains("#1"));
}

TEST_F(Outputs, UpAndUnitsTurnAndScaleAModelThatStatesNeither) {
    folder.write("post.obj", "v 0 0 0\nv 100 0 0\nv 0 0 2000\nf 1 2 3\n");
    ASSERT_EQ(run("info post.obj --json --up z --units mm"), 0) << err();
    EXPECT_NEAR(Json::parse(out())["bounds"]["max"].items()[1].number(), 2.0, 1e-6);
    ASSERT_EQ(run("info model.glb --json"), 0);
    const std::string plain = out();
    ASSERT_EQ(run("info model.glb --json --up z --units mm"), 0);
    EXPECT_EQ(out(), plain);
}

}  // namespace
}  // namespace lambent::test
