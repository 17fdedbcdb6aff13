// Files that ask for more than they may have: memory, depth, or other files.
#include <sys/stat.h>
#include <zlib.h>

#include <algorithm>
#include <numeric>
#include <random>
#include <ranges>

#include "assets/gltf/document.h"
#include "assets/images/codecs.h"
#include "lambent/lambent.h"
#include "support/checks.h"
#include "support/gltf_builder.h"
#include "support/png_writer.h"

namespace lambent::test {
namespace {

void put_big_endian(Bytes& bytes, std::size_t at, std::size_t length, std::uint32_t value) {
    for (std::size_t i = 0; i < length; ++i) bytes[at + i] = value >> 8 * (length - 1 - i);
}

Bytes png_that_claims(std::uint32_t side) {
    Bytes png = encode_png(Image({4, 4}));
    put_big_endian(png, 16, 4, side);
    put_big_endian(png, 20, 4, side);
    put_big_endian(png, 29, 4, crc32(0, &png[12], 17));
    return png;
}

TEST(Limits, AnImageIsRefusedForWhatItClaims) {
    EXPECT_TRUE(refuses([] { decode_image(png_that_claims(20000)); }, {"20000x20000", "16384"}));
    EXPECT_TRUE(refuses([] { decode_image(png_that_claims(16384)); }, {"too short", "16384x16384"}));

    Bytes jpeg = encode_jpeg(Image({8, 8}));
    const std::size_t frame = as_text(jpeg).find("\xFF\xC0");
    for (const std::size_t at : {frame + 5, frame + 7}) put_big_endian(jpeg, at, 2, 16384);
    EXPECT_TRUE(refuses([&] { decode_image(jpeg); }, {"too short", "16384x16384"}));
}

TEST(Limits, AnImageThatPacksAsTightlyAsCanBeIsRead) {
    constexpr std::uint32_t side = 2048;
    const Png blank{.kind = Png::grey, .bits = 1, .height = side, .samples = std::vector<std::uint16_t>(side * side)};
    EXPECT_EQ(decode_image(blank.bytes()).size, Size(side, side));
}

TEST(Limits, AnExrIsWholeAcrossItsBands) {
    HdrImage tall({3, 600});
    for (std::size_t i = 0; i < tall.pixels.size(); ++i) tall.pixels[i] = Vec4(i, 1, 2, 1);
    EXPECT_TRUE(decode_exr(encode_exr(tall)).pixels == tall.pixels);
}

TEST(Limits, AccessorsWithNoDataCannotClaimAnySize) {
    const auto load = [](std::size_t count) {
        GltfBuilder gltf;
        gltf.add("accessors", R"({"componentType": 5126, "type": "VEC3", "count": $})", count);
        gltf.add("meshes", R"({"primitives": [{"attributes": {"POSITION": 0}}]})");
        gltf.load();
    };
    EXPECT_TRUE(refuses([&] { load(100'000'000); }, {"accessors[0]", "limit of", "numbers"}));
    EXPECT_TRUE(refuses([&] { load(4'000'000'000); }, {"accessors[0]", "limit of 134217728"}));
}

TEST(Limits, AFileThatIsNamedManyTimesIsReadOnce) {
    const Folder folder;
    save_image(Image({1, 1}), folder / "a.png");
    folder.write("a.bin", Bytes(1000));
    const auto file = folder.write("a.gltf", R"({"asset": {}, "buffers": [{"uri": "a.bin"}, {"uri": "./a%2Ebin"}],
        "bufferViews": [{"buffer": 0, "byteLength": 4}, {"buffer": 1, "byteLength": 4}]})");
    const gltf::Document document(file, read_file(file));
    EXPECT_EQ(document.view(Json::parse("0")).data(), document.view(Json::parse("1")).data());

    GltfBuilder gltf;
    gltf.set("images", R"([{"uri": "a.png"}, {"uri": "./a.png"}])");
    gltf.set("textures", R"([{"source": 0}, {"source": 1}])");
    gltf.square_of(R"({"normalTexture": {"index": 0}, "emissiveTexture": {"index": 1}})");
    const Scene scene = load_scene(folder.write("a.glb", gltf.glb()));
    ASSERT_TRUE(first_material(scene).normal_texture.image);
    EXPECT_TRUE(first_material(scene).normal_texture.image == first_material(scene).emissive_texture.image);
}

TEST(Limits, PrimitivesThatShareVerticesTakeOnlyTheirOwn) {
    std::mt19937 random(1);
    constexpr std::uint32_t vertices = 200;
    std::vector<float> numbers(3uz * vertices);
    std::iota(numbers.begin(), numbers.end(), 0.0f);
    GltfBuilder gltf;
    const Bytes replaced{3, 77, 150};
    const int positions = gltf.accessor(
        "VEC3", numbers,
        compose(
            R"(, "sparse": {"count": 3, "values": {"bufferView": $}, "indices": {"bufferView": $, "componentType": 5121}})",
            gltf.view(bytes_of(std::vector<float>(9, -1.0f))), gltf.view(replaced)));
    std::vector<std::vector<std::uint32_t>> lists(20, std::vector<std::uint32_t>(30));
    for (std::vector<std::uint32_t>& indices : lists) {
        for (std::uint32_t& index : indices) index = random() % vertices;
        gltf.add("meshes", R"({"primitives": [{"attributes": {"POSITION": $}, "indices": $}]})", positions,
                 gltf.accessor("SCALAR", indices));
    }

    const Scene scene = gltf.load();
    ASSERT_EQ(scene.all<Mesh>().size(), lists.size());
    for (const auto& [entity, indices] : std::views::zip(scene.all<Mesh>(), lists)) {
        const Geometry& geometry = *scene.get<Mesh>(entity)->parts[0];
        EXPECT_LE(geometry.positions.size(), indices.size());
        ASSERT_EQ(geometry.indices.size(), indices.size());
        for (const auto& [own, index] : std::views::zip(geometry.indices, indices)) {
            const Vec3 expected = std::ranges::contains(replaced, index) ? Vec3(-1) : Vec3(3 * index) + Vec3(0, 1, 2);
            EXPECT_EQ(geometry.positions[own], expected);
        }
    }
}

TEST(Limits, AHierarchyMayBeAHundredThousandDeep) {
    constexpr int depth = 100'000;
    GltfBuilder gltf;
    for (int node = 1; node < depth; ++node) gltf.add("nodes", R"({"translation": [1, 0, 0], "children": [$]})", node);
    gltf.add("nodes", R"({"name": "tip", "mesh": $})", gltf.square());
    Scene scene = gltf.load();
    EXPECT_TRUE(near(scene.bounds().center(), {depth - 1, 0, 0}));
    EXPECT_TRUE(scene.find("tip"));

    // What a scene file could not open again is not saved.
    const Folder folder;
    scene.destroy(scene.children()[0]);
    Entity above;
    for (int level = 1; level <= depth; ++level) {
        above = scene.create("", above);
        if (level == 100) save_scene(scene, folder / "deep.scene.json");
    }
    EXPECT_TRUE(refuses([&] { save_scene(scene, folder / "deep.scene.json"); }, {"limit of 100 levels"}));
    EXPECT_EQ(load_scene(folder / "deep.scene.json").size(), 100u);
}

TEST(Limits, LayersCannotMultiply) {
    const Folder folder;
    folder.write("30.json", R"({"format": 1})");
    for (int next = 1; next <= 30; ++next) {
        folder.write(
            compose("$.json", next - 1),
            compose(R"({"format": 1, "entities": [{"layer": {"file": "$.json"}}, {"layer": {"file": "$.json"}}]})",
                    next, next));
    }
    EXPECT_TRUE(refuses([&] { load_scene(folder / "0.json"); }, {"limit of 64 layers"}));
}

TEST(Limits, OnlyRegularFilesOfAStatedSizeAreRead) {
    const Folder folder;
    ASSERT_EQ(mkfifo((folder / "pipe.glb").c_str(), 0600), 0);
    EXPECT_TRUE(refuses([&] { load_scene(folder / "pipe.glb"); }, {"pipe.glb", "regular files"}));
    resize_file(folder.write("holes.glb", "glTF"), 9uz << 30);
    EXPECT_TRUE(refuses([&] { load_scene(folder / "holes.glb"); }, {"holes.glb", "limit of 8 GiB"}));

    GltfBuilder gltf;
    gltf.square();
    const auto load = [&](std::string_view uri) { load_scene(folder.write("model.gltf", gltf.json(uri))); };
    EXPECT_TRUE(refuses([&] { load("pipe.glb"); }, {"pipe.glb", "not found"}));
    EXPECT_TRUE(refuses([&] { load("https://models.invalid/a.bin"); }, {"a.bin", "network"}));
}

class RootFolder : public testing::Test {
protected:
    RootFolder() {
        create_directory(folder / "upload");
        set_root_folder(folder / "upload");
    }
    ~RootFolder() override { set_root_folder({}); }

    Folder folder;
};

TEST_F(RootFolder, KeepsAModelFromWhatIsOutside) {
    GltfBuilder gltf;
    gltf.square();
    folder.write("secret.bin", gltf.buffer());
    folder.write("upload-too/secret.bin", gltf.buffer());
    folder.write("upload/data/own.bin", gltf.buffer());
    create_symlink(folder / "secret.bin", folder / "upload/link.bin");
    const auto load = [&](const std::string& uri) { return load_scene(folder.write("upload/m.gltf", gltf.json(uri))); };

    for (const std::string uri : {"data/own.bin", R"(DATA\\own.bin)", "../upload/data/own.bin"})
        EXPECT_EQ(load(uri).all<Mesh>().size(), 1u) << uri;
    for (const std::string& uri :
         std::vector<std::string>{"../secret.bin", R"(..\\secret.bin)", "%2e%2e/secret.bin", "link.bin", "LINK.bin",
                                  "../upload-too/secret.bin", "../absent.bin", folder / "secret.bin"})
        EXPECT_TRUE(refuses([&] { load(uri); }, {"outside the root"})) << uri;

    set_root_folder(folder.path());
    EXPECT_EQ(load("../secret.bin").all<Mesh>().size(), 1u);
}

TEST_F(RootFolder, HoldsForScenesShadersAndMaterialLibraries) {
    const auto refuses_file = [&](const char* name, std::string_view contents) {
        return refuses([&] { load_scene(folder.write(std::filesystem::path("upload") / name, contents)); },
                       {"outside the root"});
    };
    folder.write("a.png", Png{.samples = {1, 2, 3, 255}}.bytes());
    folder.write("a.glsl", "const float a = 1.0;");
    folder.write("a.mtl", "newmtl a");
    EXPECT_TRUE(refuses_file("a.wmat", R"({"format": 1, "base_color_texture": {"file": "../a.png"}})"));
    EXPECT_TRUE(refuses_file("a.scene.json", R"({"format": 1, "settings": {"sky": {"panorama": "../a.png"}}})"));
    const Asset<Shader> shader = load_shader(folder.write("upload/a.wshader", "#include \"../a.glsl\"\n"));
    EXPECT_TRUE(refuses([&] { check_shader(*shader); }, {"outside the root"}));
    const Warnings warnings;
    load_scene(folder.write("upload/b.obj", "mtllib ../a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"));
    EXPECT_TRUE(mentions(warnings.text(), {"a.mtl", "outside the root"}));
}

TEST_F(RootFolder, FindsATextureBesideAModelThatNamesItsAuthorsFolder) {
    folder.write("upload/wood.png", Png{.samples = {1, 2, 3, 255}}.bytes());
    folder.write("upload/a.mtl", "newmtl a\nmap_Kd " + (folder / "author/wood.png").string());
    const Scene scene = load_scene(
        folder.write("upload/a.obj", "mtllib a.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n"));
    EXPECT_TRUE(first_material(scene).base_color_texture.image);
}

}  // namespace
}  // namespace lambent::test
