// A batch survives its inputs, and says what became of each.
#include "cli/command_line.h"
#include "core/json.h"

namespace lambent::test {
namespace {

class Supervision : public CommandLine {
protected:
    Json job(std::size_t index) const { return Json::parse(folder.read("r.json"))["jobs"].items()[index]; }
    std::size_t files_in(const char* name) const {
        return std::ranges::distance(std::filesystem::directory_iterator(folder / name));
    }
};

TEST_F(Supervision, ACrashAHangAndRunawayMemoryEachFailOneInput) {
    std::string jobs;
    for (const std::string name : {"a", "crash", "b", "hang", "bloat", "c"}) {
        folder.write(name + ".glb", gltf.glb());
        jobs += compose(R"({"input": "$.glb", "time_limit": $})", name, name == "hang" ? "0.5" : "null") + "\n";
    }
    folder.write("jobs", jobs);
    const char* preload = "ASAN_OPTIONS=verify_asan_link_order=0 LD_PRELOAD='" LAMBENT_TREACHEROUS_FILES "'";
    EXPECT_EQ(run("render --jobs jobs -o 'to/{name}.png' --size 8x8 --samples 1 --memory-limit 1500 --report r.json",
                  preload),
              1);
    EXPECT_TRUE(mentions(job(1)["error"].string(), {"crash.glb", "crashed", "SIGABRT"}));
    EXPECT_TRUE(mentions(job(3)["error"].string(), {"hang.glb", "time limit"}));
    EXPECT_TRUE(mentions(job(4)["error"].string(), {"bloat.glb", "memory limit"}));
    EXPECT_TRUE(mentions(err(), {"3 of 6"}));
    for (const std::size_t good : {0, 2, 5}) EXPECT_EQ(job(good)["frames_drawn"].count(), 1) << good;
    EXPECT_EQ(files_in("to"), 3);
}

TEST_F(Supervision, AnEndlessShaderEndsAtTheTimeLimit) {
    folder.write("e.wshader", R"(void surface(in SurfaceInput i, inout SurfaceOutput o) {
        while (i.uv.x > -5.0) o.albedo.r += 1e-5; })");
    folder.write("jobs", R"({"input": "e.wshader", "time_limit": 3})"
                         "\n"
                         R"({"input": "model.glb"})");
    // Mesa 22's OpenGL ends a long loop by itself.
    EXPECT_EQ(run("render --jobs jobs -o '{name}.png' --size 32x32 --report r.json --backend vulkan"), 1);
    EXPECT_TRUE(mentions(job(0)["error"].string(), {"time limit"}));
    EXPECT_TRUE(exists(folder / "model.png"));
}

TEST_F(Supervision, ASignalLeavesTheReportAndNoPartOfAFile) {
    folder.write("next.glb", gltf.glb());
    create_directory(folder / "to");
    const auto run_and_stop = [&](const std::string& arguments) {
        return run(arguments + R"sh( 2>/dev/null & until [ -n "$(ls -A to)" ] || ! kill -0 $!; do sleep 0.02; done
                                 kill $!; wait $!)sh",
                   "true;");  // so that the program alone goes into the background
    };
    EXPECT_EQ(
        run_and_stop("render model.glb next.glb -o 'to/{name}.mp4' --turntable 100000 --size 16x16 --report r.json"),
        143);
    for (const std::size_t index : {0, 1}) EXPECT_TRUE(mentions(job(index)["error"].string(), {"SIGTERM"}));
    EXPECT_EQ(files_in("to"), 0);
    EXPECT_EQ(run_and_stop("play model.glb --headless --frames 1000000 -o to/a.mp4 --size 16x16"), 143);
    EXPECT_EQ(files_in("to"), 0);
}

TEST_F(Supervision, ASequenceIsExposedByTheFirstCameraThatSeesAnything) {
    folder.write("noon.scene.json", R"({"format": 1, "entities": [{"shape": {}}, {"light": {"intensity": 1e5}}]})");
    folder.write("cameras.json", R"({"fl_x": 16, "w": 16, "h": 16, "frames": [
        {"transform_matrix": [[-1, 0, 0, 0], [0, 1, 0, 0], [0, 0, -1, 4], [0, 0, 0, 1]]},
        {"transform_matrix": [[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 4], [0, 0, 0, 1]]}]})");
    EXPECT_EQ(run("render noon.scene.json --cameras cameras.json -o '#.png' --samples 1 --report r.json"), 0) << err();
    EXPECT_NEAR(job(0)["exposure"].number(), std::log2(2.0 * std::numbers::pi / 1e5), 0.1);
}

TEST_F(Supervision, WarningsAndExposuresBelongToTheirInputs) {
    folder.write("bare.obj", "mtllib gone.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    folder.write("none.scene.json", R"({"format": 1})");
    folder.write("noon.scene.json",
                 R"({"format": 1, "entities": [{"shape": {}, "body": {}}, {"light": {"intensity": 1e5}}]})");
    EXPECT_EQ(run("render bare.obj model.glb none.scene.json noon.scene.json -o '{name}.png' --size 16x16 --orbit 0,0 "
                  "--samples 1 --report r.json"),
              0)
        << err();
    EXPECT_TRUE(mentions(job(0)["warnings"].dump(), {"bare.obj", "gone.mtl"}));
    EXPECT_TRUE(job(1)["warnings"].items().empty());
    EXPECT_EQ(job(1)["exposure"].number(), 0.0);
    EXPECT_TRUE(mentions(job(2)["warnings"].dump(), {"none.scene.json", "empty", "no meshes"}));
    EXPECT_TRUE(mentions(job(3)["warnings"].dump(), {"blown out", "physics"}));
    // White reflects 1e5 / pi, which the guard brings to 2.
    EXPECT_NEAR(job(3)["exposure"].number(), std::log2(2.0 * std::numbers::pi / 1e5), 0.15);
    for (const Json& warning : Json(job(3))["warnings"].items())
        EXPECT_TRUE(warning.string().starts_with("noon.scene.json: "));
}

}  // namespace
}  // namespace lambent::test
