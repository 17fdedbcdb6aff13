// However a file is damaged, our own readers either refuse it with an Error or give data that is safe to draw.
// The sanitizer build makes these much sharper.
#include <random>

#include "assets/geometry.h"
#include "assets/images/codecs.h"
#include "lambent/error.h"
#include "support/checks.h"
#include "support/specimens.h"
#include "support/texture_specimens.h"

namespace lambent::test {
namespace {

constexpr int trials = 1500;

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

TEST(Fuzz, ObjPlyAndStl) {
    const Folder folder;
    for (const std::string extension : {"obj", "ply", "stl"}) {
        const std::vector<Bytes> files = face_files(extension);
        fuzz([&](std::mt19937& random) {
            if (extension == "obj") folder.write("a.mtl", damaged(face_files("mtl")[0], random));
            open_and_pose(folder.write("a." + extension, damaged(files[random() % files.size()], random)));
        });
    }
}

TEST(Fuzz, Fbx) {
    const Folder folder;
    const std::vector<Bytes> files = fbx_files();
    const Warnings ignored;
    for (const Bytes& file : files) open_and_pose(folder.write("a.fbx", file));
    fuzz([&](std::mt19937& random) {
        open_and_pose(folder.write("a.fbx", damaged(files[random() % files.size()], random)));
    });
}

TEST(Fuzz, Radiance) {
    const Bytes file = small_radiance();
    fuzz([&](std::mt19937& random) {
        const HdrImage image = decode_radiance(damaged(file, random));
        EXPECT_EQ(image.pixels.size(), image.size.area());
        for (const Vec4& pixel : image.pixels) ASSERT_FALSE(any(isnan(pixel)) || any(isinf(pixel)));
    });
}

TEST(Fuzz, Ktx2DdsAndTiff) {
    for (const std::vector<Bytes>& files : {ktx2_files(), dds_files(), tiff_files()}) {
        for (const Bytes& file : files) EXPECT_NO_THROW(decode_image(file));
        fuzz([&](std::mt19937& random) {
            const Image image = decode_image(damaged(files[random() % files.size()], random));
            EXPECT_EQ(image.pixels.size(), image.size.area());
        });
    }
}

TEST(Fuzz, TgaAndBmp) {
    fuzz([&](std::mt19937& random) {
        const Image image = decode_image(damaged(random() % 2 ? small_tga() : small_bmp(), random));
        EXPECT_EQ(image.pixels.size(), image.size.area());
    });
}

}  // namespace
}  // namespace lambent::test
