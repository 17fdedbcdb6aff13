#include "cli/command_line.h"

#include <algorithm>

#include "core/json.h"

namespace lambent::test {
namespace {

TEST_F(CommandLine, RendersWhatTheOptionsChoose) {
    ASSERT_EQ(
        run("render model.glb -o a.png --size 32x16 --eye=0,0,2 --target=0,0,0 --fov 90 --env none --tonemap none "
            "--exposure 0 --background '#123456' --variant green --animation slide --time 0.5"),
        0)
        << err();
    const Asset<Image> image = load_image(folder / "a.png");
    ASSERT_EQ(image->size, (Size{32, 16}));
    // A metre is four pixels there, and the square has slid by two.
    EXPECT_EQ(image->at(24, 8), Rgba8(0, 255, 0, 255));
    EXPECT_EQ(image->at(16, 8), Rgba8(0x12, 0x34, 0x56, 255));
    EXPECT_EQ(out() + err(), "");
}

TEST_F(CommandLine, TracesPathsAtTheReferenceQuality) {
    ASSERT_EQ(run("bench model.glb --size 8x8 --frames 1 --quality reference --samples 2"), 0) << err();
    EXPECT_TRUE(mentions(out(), {"paths"}));
    EXPECT_EQ(run("render model.glb -o a.png --quality best"), 2);
    EXPECT_EQ(run("render model.glb -o a.png --quality reference --samples 0"), 2);
    EXPECT_TRUE(mentions(err(), {"samples"}));
}

TEST_F(CommandLine, WarnsOnlyWhenItOverrulesWhatTheUserSet) {
    const std::string small = " --size 8x8 --samples 1 --view normals";
    ASSERT_EQ(run("render model.glb -o a.png --quality high" + small), 0) << err();
    EXPECT_EQ(err(), "");
    ASSERT_EQ(run("render model.glb -o 'a#.png' --turntable 2 --set bloom.enabled=true" + small), 0) << err();
    EXPECT_TRUE(mentions(err(), {"bloom.enabled=true was not used", "diagnostic"}));
    EXPECT_EQ(err().find("bloom"), err().rfind("bloom"));
    ASSERT_EQ(run("bench model.glb --frames 1" + small), 0) << err();
    EXPECT_TRUE(mentions(out(), {"ssao.enabled", "diagnostic"}));
}

TEST_F(CommandLine, ChecksForksAndPreviewsShaders) {
    folder.write("a.wshader",
                 "uniform vec3 Tint = vec3(0, 0, 1);\n"
                 "void surface(in SurfaceInput i, inout SurfaceOutput o) { o.unlit = true; o.albedo = Tint; }");
    EXPECT_EQ(run("shader a.wshader"), 0);
    EXPECT_EQ(out(), "vec3 Tint = vec3(0, 0, 1)  color\n");
    for (const char* input : {"a.wshader", "model.glb --material a.wshader"}) {
        ASSERT_EQ(run(compose("render $ -o a.png --size 16x16 --tonemap none", input)), 0) << err();
        EXPECT_EQ(load_image(folder / "a.png")->at(8, 8), Rgba8(0, 0, 255, 255));
    }
    EXPECT_EQ(run("shader --fork sky a.wshader"), 1);
    EXPECT_EQ(run("shader --fork sky b.wshader"), 0);
    folder.write("b.wshader", "\nfloat x = y;\n" + folder.read("b.wshader"));
    EXPECT_EQ(run("render b.wshader -o b.png"), 1);
    EXPECT_TRUE(mentions(err(), {"b.wshader:2: 'y'"}));
    EXPECT_FALSE(exists(folder / "b.png"));
}

TEST_F(CommandLine, BadInputIsStatus1AndLeavesTheOutputAlone) {
    const std::string whole = folder.read("model.glb");
    folder.write("half.glb", whole.substr(0, whole.size() / 2));
    folder.write("large.glb", "version https://git-lfs.github.com/spec/v1\n");
    folder.write("alone.gltf", gltf.json("shape.bin"));
    GltfBuilder torn = gltf;
    torn.add("meshes", R"({"primitives": [{"attributes": {"POSITION": 0}, "indices": $}]})",
             torn.accessor<std::uint8_t>("SCALAR", {2, 3, 4}));
    folder.write("torn.glb", torn.glb());
    gltf.set("extensionsRequired", R"(["VENDOR_splines"])");
    folder.write("future.glb", gltf.glb());

    folder.write("a.png", "precious");
    const std::pair<const char*, const char*> faults[] = {
        {"absent.glb", "No such file"}, {"half.glb", "truncated"}, {"large.glb", "LFS"},
        {"alone.gltf", "shape.bin"},    {"torn.glb", "index 4"},   {"future.glb", "VENDOR_splines"}};
    for (const auto& [file, cause] : faults) {
        EXPECT_EQ(run(compose("render $ -o a.png", file)), 1) << file;
        EXPECT_TRUE(mentions(err(), {file, cause}));
    }
    EXPECT_EQ(run("render model.glb -o a.png --animation walk"), 1);
    EXPECT_TRUE(mentions(err(), {"walk", "slide"}));
    EXPECT_EQ(run("render model.glb -o a.png/b.png"), 1);
    EXPECT_TRUE(mentions(err(), {"a.png"}));
    EXPECT_EQ(folder.read("a.png"), "precious");
}

TEST_F(CommandLine, BadUsageIsStatus2AndSaysWhatWouldDo) {
    const std::pair<const char*, const char*> faults[] = {
        {"", "render"},
        {"draw model.glb", R"("draw" is not a command)"},
        {"info model.glb --fast", R"("--fast" is not a command or an option)"},
        {"render model.glb", "--output"},
        {"render model.glb -o a.pcx", ".png"},
        {"render model.glb -o a.png --size 640", "1280x720"},
        {"render model.glb -o a.png --tonemap filmic", "neutral"},
        {"render model.glb -o a.png --set shadow.cascade=2", R"(did you mean "shadows.cascades")"},
        {"render model.glb -o a.png --set sing.transform.scale=2", R"(did you mean "sign")"}};
    for (const auto& [arguments, advice] : faults) {
        EXPECT_EQ(run(arguments), 2) << arguments;
        EXPECT_TRUE(mentions(err(), {advice}));
    }
    EXPECT_FALSE(exists(folder / "a.png"));
}

TEST_F(CommandLine, AnUnknownDeviceIsStatus3) {
    EXPECT_EQ(run("render model.glb -o a.png --device abacus"), 3);
    EXPECT_TRUE(mentions(err(), {"abacus"}));
}

TEST_F(CommandLine, InfoAndSettingsDescribe) {
    ASSERT_EQ(run("info model.glb --time 0.5"), 0) << err();
    EXPECT_TRUE(mentions(out(), {"triangles   2\n", "1,-1,0 to 3,1,0", R"("slide" (1 s))", R"("green")"}));
    ASSERT_EQ(run("settings"), 0);
    EXPECT_TRUE(mentions(out(), {"\nshadows.cascades ", "\ntonemap "}));
}

TEST_F(CommandLine, CompletesCommandsOptionsAndValues) {
    const std::pair<const char*, const char*> cases[] = {{"ren", "render\n"},
                                                         {"render a.glb --qual", "--quality\n"},
                                                         {"render --quality ''", "fast\nhigh\nreference\n"},
                                                         {"bench --set ssao.ena", "ssao.enabled=\n"},
                                                         {"render part.", "part.3MF\n"}};
    for (const char* name : {"part.3MF", "part.txt"}) folder.write(name, "");
    for (const auto& [typed, offered] : cases) {
        EXPECT_EQ(run(compose("--complete $", typed)), 0);
        EXPECT_EQ(out(), offered);
    }
}

TEST_F(CommandLine, BenchPrintsJsonAloneAndSavesItsGraphAndTrace) {
    ASSERT_EQ(run("bench model.glb --size 32x32 --frames 3 --json --graph g.dot --trace t.json"), 0) << err();
    const Json report = Json::parse(out());
    const Json& times = report["frame_ms"];
    EXPECT_LE(times["min"].number(), times["median"].number());
    EXPECT_LE(times["median"].number(), times["max"].number());
    EXPECT_EQ(report["frames"].count(), 3);
    EXPECT_EQ(report["triangles"]["submitted"].count(), 2);

    const Json trace = Json::parse(folder.read("t.json"));
    const auto events_named = [&](const std::string& name) {
        return std::ranges::count(trace["traceEvents"].items(), name,
                                  [](const Json& event) { return event["name"].string(); });
    };
    EXPECT_EQ(events_named("frame 3"), 1);
    ASSERT_FALSE(report["passes"].items().empty());
    for (const Json& pass : report["passes"].items()) EXPECT_GT(events_named(pass["name"].string()), 0);
    EXPECT_TRUE(folder.read("g.dot").starts_with("digraph"));
}

}  // namespace
}  // namespace lambent::test
