// The files that a batch reads and writes beside its pictures.
#include <png.h>
#include <sys/resource.h>

#include <csignal>
#include <ranges>
#include <thread>

#include "core/json.h"
#include "lambent/lambent.h"
#include "support/checks.h"
#include "support/folder.h"

namespace lambent::test {
namespace {

Channels some_channels() {
    Channels channels{
        .depth = Pixels<float>({3, 2}), .id = Pixels<std::uint32_t>({3, 2}), .motion = Pixels<Vec2>({3, 2})};
    channels.depth.at(2, 0) = 1.2345f;
    channels.id.at(0, 1) = 70000;
    channels.motion.at(1, 1) = {-1.5f, 2.0f};
    return channels;
}

TEST(ChannelFiles, NpyHasItsHeaderAndThenRowsFromTheTop) {
    const Folder folder;
    const Channels channels = some_channels();
    const auto check = [&](Channel channel, std::string_view header, ByteSpan data) {
        save_channel(channels, channel, folder / "a.npy");
        const std::string file = folder.read("a.npy");
        ASSERT_EQ(file.substr(0, 8), std::string_view("\x93NUMPY\1\0", 8));
        const std::size_t start = 10 + static_cast<std::uint8_t>(file[8]) + 256 * static_cast<std::uint8_t>(file[9]);
        EXPECT_EQ(start % 64, 0);
        EXPECT_EQ(file[start - 1], '\n');
        EXPECT_TRUE(file.substr(10).starts_with(header)) << file;
        EXPECT_EQ(file.substr(start), as_text(data));
    };
    check(Channel::depth, "{'descr': '<f4', 'fortran_order': False, 'shape': (2, 3), }",
          bytes_of(channels.depth.pixels));
    check(Channel::id, "{'descr': '<u4', 'fortran_order': False, 'shape': (2, 3), }", bytes_of(channels.id.pixels));
    check(Channel::motion, "{'descr': '<f4', 'fortran_order': False, 'shape': (2, 3, 2), }",
          bytes_of(channels.motion.pixels));
}

TEST(ChannelFiles, ExrKeepsTheValuesAndPngPacksThem) {
    const Folder folder;
    const Channels channels = some_channels();
    const auto through_exr = [&](Channel channel) {
        save_channel(channels, channel, folder / "a.exr");
        return *load_hdr_image(folder / "a.exr");
    };
    EXPECT_EQ(through_exr(Channel::depth).at(2, 0).r, 1.2345f);
    EXPECT_EQ(through_exr(Channel::id).at(0, 1).r, 70000.0f);
    EXPECT_EQ(through_exr(Channel::motion).at(1, 1), Vec4(-1.5f, 2.0f, 0.0f, 1.0f));

    const auto through_png = [&](Channel channel) {
        save_channel(channels, channel, folder / "a.png");
        png_image image{.version = PNG_IMAGE_VERSION};
        png_image_begin_read_from_file(&image, (folder / "a.png").c_str());
        std::vector<std::uint16_t> numbers(PNG_IMAGE_SIZE(image) / 2);
        png_image_finish_read(&image, nullptr, numbers.data(), 0, nullptr);
        return numbers;
    };
    EXPECT_EQ(through_png(Channel::depth), (std::vector<std::uint16_t>{0, 0, 1235, 0, 0, 0}));
    const std::vector flow = through_png(Channel::motion);
    EXPECT_EQ(std::tuple(flow.at(12), flow.at(13), flow.at(14)), std::tuple(32768 - 96, 32768 + 128, 1));
    EXPECT_TRUE(refuses([&] { through_png(Channel::id); }, {"a.png", "65535"}));
    EXPECT_TRUE(refuses([&] { through_png(Channel::normal); }, {"not rendered"}));
}

TEST(Shots, ReadsBothDialectsOfTransforms) {
    const Folder folder;
    const auto file = folder.write("t.json", R"({"camera_angle_x": 1.5707963268, "frames": [
        {"file_path": "./a", "transform_matrix": [[0, 0, 1, 4], [0, 1, 0, 5], [-1, 0, 0, 6], [0, 0, 0, 1]]},
        {"fl_x": 50, "fl_y": 60, "cx": 30, "cy": 20, "w": 64, "h": 32, "k1": 0.1, "p2": 0.2,
         "transform_matrix": [[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0]]}]})");
    const std::vector<Shot> shots = load_shots(file, Size{128, 64});
    ASSERT_EQ(shots.size(), 2);
    EXPECT_TRUE(near(shots[0].viewpoint.camera.intrinsics, {64, 64, 63.5, 31.5}));
    EXPECT_TRUE(near(shots[0].viewpoint.pose.matrix() * DVec4(0, 0, -1, 1), {3, 5, 6, 1}));
    EXPECT_TRUE(near(shots[1].viewpoint.camera.intrinsics, {100, 120, 59.5, 39.5}));
    EXPECT_EQ(shots[1].viewpoint.camera.distortion, (std::vector{0.1f, 0.0f, 0.0f, 0.2f}));
    EXPECT_EQ(load_shots(file)[1].size, (Size{64, 32}));

    save_shots(shots, folder / "again.json");
    for (const auto& [saved, read] : std::views::zip(shots, load_shots(folder / "again.json"))) {
        EXPECT_TRUE(near(read.viewpoint.pose.matrix(), saved.viewpoint.pose.matrix()));
        EXPECT_EQ(read.viewpoint.camera.intrinsics, saved.viewpoint.camera.intrinsics);
        EXPECT_EQ(read.viewpoint.camera.distortion, saved.viewpoint.camera.distortion);
    }
    EXPECT_EQ(Json::parse(folder.read("again.json"))["frames"].items()[0]["file_path"].string(), "a");
    EXPECT_TRUE(refuses([&] { load_shots(file, Size{64, 64}); }, {"t.json", "frame 1", "64x32"}));
}

TEST(Shots, NamesWhatIsWrong) {
    const Folder folder;
    const auto reading = [&](std::string_view json) {
        return [&folder, json] { load_shots(folder.write("t.json", json)); };
    };
    EXPECT_TRUE(refuses(reading("{}"), {"frames"}));
    EXPECT_TRUE(refuses(reading(R"({"frames": [{}]})"), {"frame 0", "fl_x"}));
    EXPECT_TRUE(refuses(reading(R"({"fl_x": 9, "frames": [{}]})"), {"transform_matrix"}));
    EXPECT_TRUE(refuses(reading(R"({"camera_model": "OPENCV_FISHEYE", "frames": [{}]})"), {"camera_model"}));
}

TEST(Drafts, AFailedWriteLeavesTheOldFileAndNothingElse) {
    const Folder folder;
    const auto file = folder.write("a.bin", "old");
    rlimit limit{};
    getrlimit(RLIMIT_FSIZE, &limit);
    const rlimit tight{1 << 20, limit.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &tight);
    const auto result = refuses([&] { write_file(file, Bytes(2 << 20)); }, {"cannot write"});
    setrlimit(RLIMIT_FSIZE, &limit);
    std::signal(SIGXFSZ, handler);
    EXPECT_TRUE(result);
    EXPECT_EQ(folder.read("a.bin"), "old");
    EXPECT_EQ(std::ranges::distance(std::filesystem::directory_iterator(folder.path())), 1);
}

TEST(Drafts, WritersOfOneFileTakeTurns) {
    const Folder folder;
    std::vector<std::jthread> writers;
    for (std::uint8_t letter = 'a'; letter < 'e'; ++letter) {
        writers.emplace_back([&, letter] {
            for (int i = 0; i < 50; ++i) write_file(folder / "a", Bytes(100uz * letter, letter));
        });
    }
    writers.clear();
    const std::string contents = folder.read("a");
    EXPECT_EQ(contents, std::string(100uz * contents.at(0), contents.at(0)));
}

}  // namespace
}  // namespace lambent::test
