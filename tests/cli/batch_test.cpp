#include <cstring>

#include "cli/command_line.h"
#include "core/json.h"
#include "lambent/viewpoint.h"

namespace lambent::test {
namespace {

using Files = std::map<std::string, std::string>;

class Batch : public CommandLine {
protected:
    // A ball that morphs from rest and slides with its sparks, over a floor with a probe, under a bright lamp.
    Batch() {
        GltfBuilder model;
        const int bulge = model.accessor("VEC3", {0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0});
        model.add("nodes", R"({"name": "sail", "mesh": $})",
                  model.square("", compose(R"(, "targets": [{"POSITION": $}])", bulge)));
        model.add("animations", "{$}",
                  model.channel(R"({"node": 0, "path": "weights"})", "LINEAR", {0, 1}, "SCALAR", {0, 1}));
        model.add("animations", "{$}",
                  model.channel(R"({"node": 0, "path": "translation"})", "LINEAR", {0, 1}, "VEC3", {0, 0, 0, 2, 0, 0}));
        folder.write("sail.glb", model.glb());
        folder.write("show.scene.json",
                     R"({"format": 1, "settings": {"samples": 2, "shadows": {"local_resolution": 64}},
            "entities": [
              {"name": "boat", "model": {"file": "sail.glb"}, "parts": {"sail": {"emitter": {"lifetime": 0.6}}}},
              {"name": "floor", "transform": {"translation": [0, -1, 0]}, "shape": {"kind": "plane", "size": 6},
               "material": {"roughness": 0.1}},
              {"name": "probe", "probe": {"size": 8, "resolution": 16}, "transform": {"translation": [0, 0, 2]}},
              {"name": "lamp", "transform": {"translation": [1, 3, 3]}, "light": {"kind": "point", "intensity": 9000}}]})");
    }

    Files files_in(const std::string& name) const {
        Files files;
        for (const auto& entry : std::filesystem::directory_iterator(folder / name))
            files[entry.path().filename()] = entry.file_size() > 0 ? folder.read(entry.path()) : "";
        return files;
    }
    Json json(const std::string& name) const { return Json::parse(folder.read(name)); }
    // The frames of a video, as ffmpeg decodes them.
    std::string decoded(const std::string& video) const {
        const std::string line =
            compose("cd '$' && ffmpeg -v error -i ./$ -y -f rawvideo -pix_fmt rgba raw", folder.path().string(), video);
        return std::system(line.c_str()) == 0 ? folder.read("raw") : "";  // NOLINT(bugprone-command-processor)
    }
};

TEST_F(Batch, ShardsJoinedEqualTheWholeByteForByte) {
    for (const char* quality : {"fast", "high"}) {
        SCOPED_TRACE(quality);
        const auto render = [&](const std::string& into, std::string_view more) {
            return run(
                compose("render show.scene.json --size 32x24 --range 0:1 --fps 5 --quality $ --samples 2 -o $/f_##.png "
                        "--aov motion=$/m_##.npy --aov id=$/i_##.exr --save-cameras $/t.json $",
                        quality, into, into, into, into, more));
        };
        ASSERT_EQ(render("whole", ""), 0) << err();
        for (const char* shard : {"--shard 1/2 --threads 1", "--shard 2/2"})
            ASSERT_EQ(render("joined", shard), 0) << err();
        const Files whole = files_in("whole");
        ASSERT_EQ(whole.size(), 21);
        EXPECT_NE(whole.at("f_00.png"), whole.at("f_04.png"));
        for (const auto& [name, bytes] : whole) EXPECT_TRUE(files_in("joined")[name] == bytes) << name;
    }
}

TEST_F(Batch, AThumbnailDoesNotReplaceItsModelsTexture) {
    save_image(Image({1, 1}), folder / "chair.png");
    const std::string texture = folder.read("chair.png");
    folder.write("chair.mtl", "newmtl wood\nmap_Kd chair.png\n");
    folder.write("chair.obj", "mtllib chair.mtl\nusemtl wood\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    folder.write("jobs", "// the chair\n{\"input\": \"chair.obj\"} // first\n{\"input\": \"model.glb\"}\n");
    EXPECT_EQ(run("render --jobs jobs --size 8x8 --samples 1 -o ./{name}.png"), 1);
    EXPECT_TRUE(mentions(err(), {"chair.png", "overwritten", "1 of 2"}));
    EXPECT_EQ(folder.read("chair.png"), texture);
}

TEST_F(Batch, AGifHasNoMoreFramesThanBrowsersPlay) {
    ASSERT_EQ(run("render model.glb --size 8x8 --samples 1 --turntable 20 --fps 100 -o a.gif"), 0) << err();
    EXPECT_EQ(decoded("a.gif").size(), 10 * 8 * 8 * 4);
}

TEST_F(Batch, AKilledOneResumesToTheSameFiles) {
    const std::string command =
        "render model.glb --size 32x24 --samples 1 --turntable 200 --skip-existing --report r.json ";
    ASSERT_EQ(run(command + "-o whole/###.png --aov depth=whole/###.npy"), 0) << err();
    const std::string resumable = command + "-o cut/###.png --aov depth=cut/###.npy";
    run(resumable + " & until [ -e cut/005.png ] || ! kill -0 $!; do sleep 0.01; done; kill -9 $!; wait");
    std::filesystem::remove(folder / "cut/003.npy");
    ASSERT_EQ(run(resumable), 0) << err();
    EXPECT_TRUE(files_in("cut") == files_in("whole"));
    const Json job = json("r.json")["jobs"].items()[0];
    EXPECT_GE(job["frames_skipped"].count(), 5);
    EXPECT_EQ(job["frames_skipped"].count() + job["frames_drawn"].count(), 200);
}

TEST_F(Batch, OneBadInputIsReportedAndTheRestGoOn) {
    const std::vector<std::string> names{"-a b", "it's \"$x\"", "{name}#", "模型"};
    for (const std::string& name : names) folder.write("in/" + name + ".glb", gltf.glb());
    folder.write("in/bad.glb", "glTF?");
    EXPECT_EQ(run("render --size 16x16 --report r.json -o 'thumbs/{name}.png' -- in/*.glb"), 1);
    EXPECT_TRUE(mentions(err(), {"in/bad.glb", "1 of 5"}));
    const Files thumbs = files_in("thumbs");
    ASSERT_EQ(thumbs.size(), 4);
    for (const std::string& name : names) EXPECT_EQ(thumbs.at(name + ".png"), thumbs.begin()->second);

    const Json report = json("r.json");
    EXPECT_EQ(std::pair(report["done"].count(), report["failed"].count()), std::pair(4uz, 1uz));
    for (const Json& job : report["jobs"].items().subspan(1)) {
        EXPECT_EQ(job["status"].string(), job["input"].string() == "in/bad.glb" ? "failed" : "done");
        EXPECT_EQ(job["pipelines_made"].count() + job["skies_made"].count(), 0);
    }
}

TEST_F(Batch, JobsOverrideTheOptionsAndRunOutOfTime) {
    folder.write(
        "jobs.jsonl",
        "\xEF\xBB\xBF"
        R"({"input": "model.glb", "output": "a.png"})"
        "\r\n\r\n"
        R"({"input": "model.glb", "output": "slow.png", "samples": 65536, "size": "512x512", "time_limit": 0.2})"
        "\n"
        R"({"input": "model.glb", "output": "b.png", "size": [8, 4], "variant": "green", "eye": [0, 0, 1],)"
        R"( "ground": false, "set": {"tonemap": "none"}, "aov": {"depth": "b.npy"}})");
    EXPECT_EQ(run("render --jobs jobs.jsonl --size 16x16 --orbit 0,0 --tonemap aces --report r.json"), 1);
    EXPECT_EQ(load_image(folder / "a.png")->size, (Size{16, 16}));
    EXPECT_EQ(load_image(folder / "b.png")->pixels, Image({8, 4}, Rgba8(0, 255, 0, 255)).pixels);
    float depth = 0.0f;
    std::memcpy(&depth, &folder.read("b.npy").at(128), sizeof(depth));
    EXPECT_NEAR(depth, 1.0f, 1e-5f);
    EXPECT_FALSE(exists(folder / "slow.png"));
    EXPECT_TRUE(mentions(json("r.json")["jobs"].items()[1]["error"].string(), {"time limit"}));

    folder.write("jobs.jsonl", R"({"input": "model.glb", "output": "c.png"})"
                               "\n"
                               R"({"input": "model.glb", "szie": "8x8"})");
    EXPECT_EQ(run("render --jobs jobs.jsonl"), 1);
    EXPECT_TRUE(mentions(err(), {"jobs.jsonl:2", "szie"}));
    EXPECT_FALSE(exists(folder / "c.png"));
}

TEST_F(Batch, WhatWouldSpoilItIsRefusedBeforeAnyWork) {
    folder.write("other/model.glb", gltf.glb());
    const auto refusal = [&](std::string_view arguments, std::string_view prefix = "") {
        return run(compose("render model.glb $", arguments), prefix) == 0 || exists(folder / "to") ? "" : err();
    };
    EXPECT_TRUE(mentions(refusal("other/model.glb -o 'to/{name}.png'"), {"to/model.png", "both", "other/model.glb"}));
    EXPECT_TRUE(mentions(refusal("-o to/a.png --aov depth=to/./a.png"), {"twice"}));
    EXPECT_TRUE(mentions(refusal("-o to/a.png --turntable 4"), {"####"}));
    EXPECT_TRUE(mentions(refusal("-o to/a.mp4"), {"--range"}));
    EXPECT_TRUE(mentions(refusal("-o to/a.mp4 --turntable 4", "PATH=."), {"ffmpeg", "PATH"}));
    EXPECT_TRUE(mentions(refusal("-o to/a.webp --size 20000x1"), {"16383"}));
    EXPECT_TRUE(mentions(refusal("-o to/a.png --shard 3/2"), {"--shard"}));
}

TEST_F(Batch, VideosHoldTheFramesUnderAnyName) {
    for (const std::string extension : {"mp4", "webm", "gif"}) {
        SCOPED_TRACE(extension);
        const std::string name = "'-a b;$(c):%d é." + extension + "'";
        ASSERT_EQ(
            run("render model.glb --size 32x16 --samples 1 --range 0:1 --fps 4 --eye=0,0,2 --target=0,0,0 --fov 90 "
                "--tonemap none --background '#204080' --output=" +
                name),
            0)
            << err();
        const std::string frames = decoded(name);
        ASSERT_EQ(frames.size(), 4 * 32 * 16 * 4);
        const auto middle_of = [&](int frame) {
            const auto* pixel = reinterpret_cast<const std::uint8_t*>(&frames[4uz * ((frame * 16 + 8) * 32 + 15)]);
            return Vec3(pixel[0], pixel[1], pixel[2]);
        };
        EXPECT_TRUE(near(middle_of(0), {255, 0, 0}, 8));
        EXPECT_TRUE(near(middle_of(3), {0x20, 0x40, 0x80}, 8));
    }
}

TEST_F(Batch, AFailingFfmpegIsQuotedAndLeavesNoFile) {
    permissions(folder.write("bin/ffmpeg",
                             "#!/bin/sh\n[ \"$4\" = -version ] && exit\necho No space left on device >&2\nexit 1\n"),
                std::filesystem::perms::owner_all);
    EXPECT_EQ(run("render model.glb --size 16x16 --turntable 2 -o to/a.mp4", "PATH=bin"), 1);
    EXPECT_TRUE(mentions(err(), {"to/a.mp4", "No space"}));
    EXPECT_TRUE(files_in("to").empty());
}

TEST_F(Batch, SavedCamerasDrawTheSameFramesAgain) {
    ASSERT_EQ(run("render model.glb --size 24x16 --turntable 4 --orbit 20,10 --distortion=-0.1 --set "
                  "geometry.backface_culling=false "
                  "--aov id=a/#.png --save-cameras a/t.json"),
              0)
        << err();
    ASSERT_EQ(run("render model.glb --cameras a/t.json --set geometry.backface_culling=false --aov id=b/#.png "
                  "--save-cameras b/t.json"),
              0)
        << err();
    for (const char* name : {"0.png", "1.png", "2.json", "3.png"})
        EXPECT_EQ(files_in("a").at(name), files_in("b").at(name));
    EXPECT_EQ(json("a/0.json")["objects"].items()[0]["name"].string(), "sign");
    EXPECT_EQ(json("a/0.json")["objects"].items()[0]["class"].string(), "model");
    // A quarter turn about +Y takes +Z to +X.
    const std::vector<Shot> shots = load_shots(folder / "a/t.json");
    const DVec3 eye = shots[0].viewpoint.pose.translation;
    EXPECT_TRUE(near(shots[1].viewpoint.pose.translation, {eye.z, eye.y, -eye.x}));
}

TEST_F(Batch, WarmingWritesNoOutput) {
    EXPECT_EQ(run("warm model.glb --size 16x16 -o 'to/{name}.png' --report r.json"), 0) << err();
    EXPECT_GT(json("r.json")["jobs"].items()[0]["pipelines_made"].count(), 0);
    EXPECT_FALSE(exists(folder / "to"));
}

TEST_F(Batch, AVideoOfAnOddSizeGainsNoEdgeAndNamesItsEncoding) {
    for (const auto& [name, pixels] : {std::pair("a.mp4", 16 * 10), {"a.webm", 15 * 9}}) {
        ASSERT_EQ(run(compose("render model.glb --size 15x9 --samples 1 --turntable 1 --eye=0,0,99 --background "
                              "'#000000' --encoding gamma2.2 -o $",
                              name)),
                  0)
            << err();
        const std::string frame = decoded(name);
        ASSERT_EQ(frame.size(), 4 * pixels);
        EXPECT_LT(static_cast<std::uint8_t>(frame[frame.size() - 3]), 8);
        // Lambent's own path is only an argument here.
        run(name, R"(sh -c 'ffprobe -v error -show_entries stream=color_transfer "$1"')");
        EXPECT_TRUE(mentions(out(), {"bt470m"}));
    }
}

TEST_F(Batch, CamerasAreReadAndWrittenAsNerfstudioHasThem) {
    const auto distortion = [&](std::string_view keys) {
        return load_shots(folder.write("t.json", compose(R"({"w": 8, "h": 8, "fl_x": 8, $, "frames": [
            {"transform_matrix": [[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0]]}]})",
                                                         keys)))[0]
            .viewpoint.camera.distortion;
    };
    EXPECT_EQ(distortion(R"("distortion_params": [0.1, 0.2, 0.3, 0, 0.01, 0.02])"),
              (std::vector{0.1f, 0.2f, 0.01f, 0.02f, 0.3f}));
    EXPECT_TRUE(refuses([&] { distortion(R"("camera_model": "OPENCV", "k4": 0.1)"); }, {"k4", "Nerfstudio"}));
    EXPECT_EQ(distortion(R"("camera_model": "FULL_OPENCV", "k4": 0.1)").size(), 6);

    const Warnings warnings;
    for (const float k4 : {0.0f, 0.1f}) {
        const Shot shot{{.camera = {.distortion = {-0.2f, 0, 0, 0, 0, k4, 0, 0}}}, {8, 8}};
        save_shots({&shot, 1}, folder / "t.json");
        EXPECT_EQ(json("t.json")["camera_model"].string(), k4 == 0.0f ? "OPENCV" : "FULL_OPENCV");
        EXPECT_EQ(warnings.text().contains("Nerfstudio"), k4 != 0.0f);
    }
}

TEST_F(Batch, TellsOfAFoldersModelsThatItCannotRead) {
    folder.write("in/chair.glb", gltf.glb());
    for (const char* name : {"in/chair.blend", "in/table.blend", "in/lamp.tar.gz", "in/wood.png"})
        folder.write(name, "");
    ASSERT_EQ(run("render in --size 8x8 --samples 1 -o '{name}.png' --report r.json"), 0) << err();
    EXPECT_TRUE(mentions(err(), {"table.blend", "lamp.tar.gz"}));
    EXPECT_TRUE(mentions(folder.read("r.json"), {"table.blend", "lamp.tar.gz"}));
    EXPECT_FALSE(err().contains("chair.blend") || err().contains("wood.png")) << err();
}

TEST_F(Batch, ATurntableOfAModelIsFramedWhateverCameraItHas) {
    gltf.add("cameras", R"({"type": "perspective", "perspective": {"yfov": 0.1, "znear": 0.1}})");
    gltf.add("nodes", R"({"camera": 0, "translation": [0, 0, 2]})");
    folder.write("close.glb", gltf.glb());
    ASSERT_EQ(run("render model.glb close.glb --size 16x16 --samples 1 --turntable 1 -o '{name}#.png'"), 0) << err();
    EXPECT_EQ(folder.read("close0.png"), folder.read("model0.png"));
}

}  // namespace
}  // namespace lambent::test
