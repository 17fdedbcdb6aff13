// However a file is damaged, our own readers either refuse it with an Error or give data that is safe to draw.
// The sanitizer build makes these much sharper.
#include <random>

#include "assets/geometry.h"
#include "assets/images/codecs.h"
#include "lambent/error.h"
#include "support/checks.h"
#include "support/gltf_builder.h"
#include "support/png_writer.h"

namespace lambent::test {
namespace {

constexpr int trials = 1500;

// A small file with something of nearly every section.
GltfBuilder rich_model() {
    GltfBuilder gltf;
    const int texture = gltf.texture(Png{.samples = {128, 128, 255, 255}}.bytes());
    gltf.add("materials", R"({"normalTexture": {"index": $, "texCoord": 0}, "emissiveFactor": [1, 1, 0]})", texture);
    const std::string sparse = compose(R"(, "sparse": {"count": 1, "values": {"bufferView": $},
                                        "indices": {"bufferView": $, "componentType": 5121}})",
                                       gltf.view(bytes_of(std::array{1.0f, 2.0f, 3.0f})), gltf.view(Bytes{2}));
    const int offsets = gltf.accessor("VEC3", std::vector<float>(12, 0.5f), sparse);
    gltf.square(compose(R"(, "JOINTS_0": $, "WEIGHTS_0": $)", gltf.accessor("VEC4", Bytes(16, 1)),
                        gltf.accessor("VEC4", std::vector<float>(16, 0.25f))),
                compose(R"(, "material": 0, "mode": 4, "targets": [{"POSITION": $}])", offsets));
    gltf.set("nodes", compose(R"([{"mesh": 0, "skin": 0, "weights": [0.5]}, {"children": [2], "scale": [1, 2, 1]},
        {"camera": 0, "mesh": 0, "rotation": [0, 0, 0, 1], "extensions": {"KHR_lights_punctual": {"light": 0},
            "EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": $}}}}])",
                              offsets));
    gltf.add("skins", R"({"joints": [1, 2]})");
    gltf.add("scenes", R"({"nodes": [0, 1]})");
    gltf.add("cameras", R"({"type": "perspective", "perspective": {"yfov": 1, "znear": 1}})");
    gltf.set("extensions", R"({"KHR_lights_punctual": {"lights": [{"type": "point", "range": 5}]}})");
    gltf.add("animations", "{$}",
             gltf.channel(R"({"node": 2, "path": "rotation"})", "LINEAR", {0, 1}, "VEC4", {0, 0, 0, 1, 0, 1, 0, 0}));
    gltf.add("animations", "{$}",
             gltf.channel(R"({"node": 0, "path": "weights"})", "CUBICSPLINE", {0, 1}, "SCALAR", {0, 0, 1, 1, 1, 0}));
    gltf.add("animations", "{$}",
             gltf.channel(R"({"extensions": {"KHR_animation_pointer": {"pointer": "/materials/0/emissiveFactor"}}})",
                          "STEP", {0}, "VEC3", {0, 1, 1}));
    return gltf;
}

void open_and_pose(const std::filesystem::path& file) {
    Scene scene = load_scene(file);
    scene.set(scene.children()[0], Animator{.time = 0.5});
    scene.update();
    for (const Entity entity : scene.all<Mesh>()) {
        for (const auto& part : scene.get<Mesh>(entity)->parts) EXPECT_NO_THROW(check_geometry(*part));
    }
    const Bounds bounds = scene.bounds();
    EXPECT_TRUE(bounds.empty() || std::isfinite(bounds.radius()));
}

// Runs the trials, of which some must be accepted and some refused, or the damage tests nothing.
void fuzz(const std::function<void(std::mt19937&)>& trial) {
    const Warnings ignored;
    int refused = 0;
    for (int seed = 0; seed < trials && !testing::Test::HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        std::mt19937 random(seed);
        try {
            trial(random);
        } catch (const Error&) {
            ++refused;
        }
    }
    EXPECT_GT(refused, trials / 20);
    EXPECT_LT(refused, trials - trials / 20);
}

Bytes damaged(Bytes bytes, std::mt19937& random) {
    for (auto count = 1 + random() % 3; count > 0; --count) bytes[random() % bytes.size()] = random();
    if (random() % 8 == 0) bytes.resize(random() % bytes.size());
    return bytes;
}

TEST(Fuzz, GltfWithOtherValues) {
    const std::string_view values[] = {"0",    "1",    "2",     "3",          "5",     "12", "-1", "0.5",  "5121",
                                       "5126", "1e38", "1e300", "4294967296", "\"x\"", "[]", "{}", "null", "true"};
    const GltfBuilder gltf = rich_model();
    const Folder folder;
    folder.write("a.bin", gltf.buffer());
    const std::string json = gltf.json("a.bin");
    open_and_pose(folder.write("a.gltf", json));

    std::vector<std::size_t> numbers;
    for (std::size_t i = 1; i < json.size(); ++i) {
        if (std::isdigit(json[i]) && (json[i - 1] == ' ' || json[i - 1] == '[')) numbers.push_back(i);
    }
    fuzz([&](std::mt19937& random) {
        const std::size_t first = numbers[random() % numbers.size()];
        const std::size_t length = json.find_first_of(",]}", first) - first;
        open_and_pose(
            folder.write("a.gltf", std::string(json).replace(first, length, values[random() % std::size(values)])));
    });
}

TEST(Fuzz, GltfWithOtherBytes) {
    const GltfBuilder gltf = rich_model();
    const Folder folder;
    const auto separate = folder.write("a.gltf", gltf.json("a.bin"));
    const Bytes binary = gltf.glb();
    fuzz([&](std::mt19937& random) {
        if (random() % 2) return open_and_pose(folder.write("a.glb", damaged(binary, random)));
        folder.write("a.bin", damaged(gltf.buffer(), random));
        open_and_pose(separate);
    });
}

TEST(Fuzz, Radiance) {
    Bytes file(std::from_range, std::string_view("#?RADIANCE\nEXPOSURE=1e-3\n\n-Y 2 +X 8\n"));
    file.append_range(Bytes{2, 2, 0, 8, 134, 128, 2, 192, 128, 136, 0, 136, 0, 135, 129, 1, 146});
    file.append_range(Bytes{128, 0, 0, 129, 1, 1, 1, 5, 192, 0, 0, 129, 128, 0, 0, 146});
    fuzz([&](std::mt19937& random) {
        const HdrImage image = decode_radiance(damaged(file, random));
        EXPECT_EQ(image.pixels.size(), image.size.area());
        for (const Vec4& pixel : image.pixels) ASSERT_FALSE(any(isnan(pixel)) || any(isinf(pixel)));
    });
}

TEST(Fuzz, TgaAndBmp) {
    const Bytes tga{0, 1, 9, 0, 0, 2, 0, 24, 0, 0, 0, 0, 2, 0, 2, 0, 8, 0, 1, 2, 3, 4, 5, 6, 0x81, 1, 0x01, 0, 1};
    Bytes bmp{'B', 'M'};
    bmp.append_range(bytes_of(std::array{0, 0, 62, 40, 2, 2, 1 | 4 << 16, 0, 0, 0, 0, 2, 0, 0xFF, 0xFF00, 0x10, 0x01}));
    fuzz([&](std::mt19937& random) {
        const Image image = decode_image(damaged(random() % 2 ? tga : bmp, random));
        EXPECT_EQ(image.pixels.size(), image.size.area());
    });
}

}  // namespace
}  // namespace lambent::test
