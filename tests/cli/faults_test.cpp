// What the machine may do to a run.
#include <sys/resource.h>

#include <algorithm>
#include <csignal>

#include "cli/command_line.h"

namespace lambent::test {
namespace {

class Faults : public CommandLine {
protected:
    std::size_t hidden_files() const {
        return std::ranges::count_if(std::filesystem::directory_iterator(folder.path()),
                                     [](const auto& entry) { return entry.path().filename().native()[0] == '.'; });
    }
};

TEST_F(Faults, ALostDeviceCostsABatchOneInput) {
    folder.write("second.glb", gltf.glb());
    folder.write("model.png", "as it was");
    // The address sanitizer would want to be the first library.
    const char* lose = "ASAN_OPTIONS=verify_asan_link_order=0 LD_PRELOAD='" LAMBENT_LOST_DEVICE "'";
    EXPECT_EQ(run("render model.glb second.glb -o '{name}.png' --size 16x16 --overwrite --backend vulkan", lose), 3);
    EXPECT_TRUE(mentions(err(), {"model.glb", "the device was lost", "1 of 2"}));
    EXPECT_EQ(folder.read("model.png"), "as it was");
    EXPECT_EQ(load_image(folder / "second.png")->at(8, 8).a, 255);
}

TEST_F(Faults, AWriteThatStopsHalfWayLeavesTheOldFile) {
    const std::filesystem::path file = folder.write("a.exr", "as it was");
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit little{100, usual.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &little);
    const testing::AssertionResult refused =
        refuses([&] { save_image(HdrImage({8, 8}), file); }, {"a.exr", "cannot write"});
    setrlimit(RLIMIT_FSIZE, &usual);
    std::signal(SIGXFSZ, handler);
    EXPECT_TRUE(refused);
    EXPECT_EQ(folder.read("a.exr"), "as it was");
    EXPECT_EQ(hidden_files(), 0u);
}

TEST_F(Faults, ProcessesShareACacheAndOutliveItsDamage) {
    folder.write(
        "a.wshader",
        "void surface(in SurfaceInput i, inout SurfaceOutput o) { o.albedo = vec3(0, 0, 1); o.unlit = true; }");
    const auto three_at_once = [&] {
        EXPECT_EQ(
            run("render model.glb --material a.wshader --size 16x16 --tonemap none --set ssao.enabled=false -o @.png",
                "seq 3 | XDG_CACHE_HOME=$PWD/cache xargs -P 3 -I @"),
            0)
            << err();
        for (const char* name : {"1.png", "2.png", "3.png"}) {
            EXPECT_EQ(load_image(folder / name)->at(8, 8), Rgba8(0, 0, 255, 255));
            remove(folder / name);
        }
    };
    three_at_once();
    ASSERT_TRUE(exists(folder / "cache/lambent/shaders") && exists(folder / "cache/lambent/skies"));
    for (const std::filesystem::path& file : std::filesystem::recursive_directory_iterator(folder / "cache/lambent")) {
        if (is_directory(file)) continue;
        Bytes bytes = read_file(file);
        bytes[bytes.size() / 2] ^= 1;
        write_file(file, bytes);
    }
    three_at_once();
}

}  // namespace
}  // namespace lambent::test
