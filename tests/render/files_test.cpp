// Files with the oddities that real ones have, from their bytes to their pixels.
#include "core/math.h"
#include "support/checks.h"
#include "support/collada_specimen.h"
#include "support/gltf_builder.h"
#include "support/png_writer.h"
#include "support/rendering.h"

namespace lambent::test {
namespace {

constexpr std::string_view unlit = R"("extensions": {"KHR_materials_unlit": {}})";
constexpr std::string_view lambertian = R"("extensions": {"KHR_materials_specular": {"specularFactor": 0}})";
constexpr double bytes_off = 1.0;  // half floats and rounding

const DVec4 nothing(0.0);
const DVec4 white(255.0);

// The view is four columns side by side, each as wide as a square. Column i has its middle at x = 2 i.
class DrawnFile : public testing::Test {
protected:
    void place(int column, int mesh, std::string_view more = "") {
        gltf.add("nodes", R"({"mesh": $, "translation": [$, 0, 0]$})", mesh, 2 * column, more);
    }
    int unlit_square(std::string_view colors = "", std::string_view more = "", std::string_view attributes = "") {
        return gltf.square_of(compose(R"({"pbrMetallicRoughness": {$}, $$})", colors, unlit, more), attributes);
    }
    int picture_square(int texture, std::string_view more = "") {
        return unlit_square(compose(R"("baseColorTexture": {"index": $})", texture), more);
    }
    int matte(std::string_view colors = "", std::string_view more = "") {
        return gltf.add("materials", R"({"pbrMetallicRoughness": {"metallicFactor": 0$}, $$})", colors, lambertian,
                        more);
    }
    template <class T = float>
    std::string uniform_attribute(std::string_view name, const std::vector<T>& value, std::string_view more = "") {
        std::vector<T> values;
        for (int vertex = 0; vertex < 4; ++vertex) values.append_range(value);
        return compose(R"(, "$": $)", name, gltf.accessor(compose("VEC$", value.size()), values, more));
    }

    static Scene staged(Scene scene) {
        scene.settings = dark_scene().settings;
        scene.settings.tonemap = Tonemap::none;
        scene.settings.shadows.enabled = false;
        return scene;
    }
    static Viewpoint view(const DVec3& origin = DVec3(0.0)) {
        return {{origin + DVec3(3, 0, 10)}, {.projection = Projection::orthographic, .height = 2.0f}};
    }
    template <class Pixel>
    static Pixel at(const Pixels<Pixel>& image, double x, double y = 0.0) {
        return image.at(std::lround(std::floor((x + 1) * 8)), std::lround(std::floor((1 - y) * 8)));
    }
    static Image draw(Scene loaded, const DVec3& origin = DVec3(0.0)) {
        Scene scene = staged(std::move(loaded));
        return picture_of(scene, view(origin), size);
    }
    // Under a sun of pi lux, a white matte surface has the radiance of the cosine.
    HdrImage lit_from(const DVec3& to_sun) const {
        Scene scene = staged(gltf.load());
        scene.add("sun", Light{.intensity = pi}, shining_along(-to_sun));
        return radiance_of(scene, view(), size);
    }
    static void expect_columns(const Image& image, const std::vector<DVec4>& colors) {
        for (std::size_t i = 0; i < colors.size(); ++i) {
            EXPECT_TRUE(near(at(image, 2.0 * i), colors[i], bytes_off)) << "column " << i;
        }
    }

    static constexpr Size size{64, 16};
    GltfBuilder gltf;
    Folder folder;
};

TEST_F(DrawnFile, EachAlphaModeMeansWhatGltfSays) {
    const std::pair<const char*, double> modes[] = {{"OPAQUE", 0.2}, {"MASK", 0.4}, {"MASK", 0.6}, {"BLEND", 0.4}};
    for (int column = 0; const auto& [mode, alpha] : modes) {
        place(column++, unlit_square(compose(R"("baseColorFactor": [1, 1, 1, $])", alpha),
                                     compose(R"(, "alphaMode": "$")", mode)));
    }
    expect_columns(draw(gltf.load()), {white, nothing, white, {255, 255, 255, 102}});
}

TEST_F(DrawnFile, TexturesOfEveryFormShowTheirOwnValues) {
    const Png forms[] = {{.kind = Png::grey, .samples = {90}},
                         {.kind = Png::grey_alpha, .samples = {160, 51}},
                         {.kind = Png::rgb, .bits = 16, .samples = {0xC810, 0x3CF0, 0x0A0A}},
                         {.kind = Png::rgb, .samples = {30, 120, 220}, .gamma = 1.0}};
    for (int column = 0; const Png& png : forms) {
        place(column++, picture_square(gltf.texture(png.bytes()), R"(, "alphaMode": "BLEND")"));
    }
    expect_columns(draw(gltf.load()),
                   {{90, 90, 90, 255}, {160, 160, 160, 51}, {199, 61, 10, 255}, {30, 120, 220, 255}});
}

TEST_F(DrawnFile, ATextureStandsUpright) {
    place(0, picture_square(gltf.texture(Png{.kind = Png::grey, .height = 2, .samples = {10, 20, 30, 40}}.bytes())));
    const Image image = draw(gltf.load());
    const Vec4 corners(at(image, -0.5, 0.5).r, at(image, 0.5, 0.5).r, at(image, -0.5, -0.5).r, at(image, 0.5, -0.5).r);
    EXPECT_TRUE(near(corners, {10, 20, 30, 40}, bytes_off));
}

// Linear 0.2 is 124 in sRGB, and 0.1 is 89.
TEST_F(DrawnFile, VertexColoursAreLinearAndMultiplyTheBaseColour) {
    const std::string_view normalized = R"(, "normalized": true)";
    const std::string forms[] = {uniform_attribute<std::uint8_t>("COLOR_0", {51, 51, 255, 0}, normalized),
                                 uniform_attribute<std::uint16_t>("COLOR_0", {13107, 13107, 65535, 99}, normalized),
                                 uniform_attribute("COLOR_0", {0.2f, 0.2f, 1})};
    for (int column = 0; const std::string& colors : forms) {
        place(column++, unlit_square(R"("baseColorFactor": [1, 0.5, 1, 1])", "", colors));
    }
    expect_columns(draw(gltf.load()), std::vector(3, DVec4(124, 89, 255, 255)));
}

TEST_F(DrawnFile, AMirrorKeepsTheFrontInFront) {
    const int square = unlit_square();
    place(0, square, R"(, "scale": [-1, 1, 1])");
    place(1, square, R"(, "scale": [1, 1, -1])");
    gltf.add("nodes", R"({"mesh": $, "translation": [4, 0, 0], "extensions": {"EXT_mesh_gpu_instancing":
                          {"attributes": {"TRANSLATION": $, "SCALE": $}}}})",
             square, gltf.accessor("VEC3", {0, 0, 0, 2, 0, 0}), gltf.accessor("VEC3", {-1, -1, 1, 1, -1, 1}));
    expect_columns(draw(gltf.load()), {white, nothing, white, white});
}

// There, floats are two metres apart.
TEST_F(DrawnFile, MapCoordinatesKeepSmallThingsInPlace) {
    const DVec3 origin(20000000.0, -20000000.0, 20000000.0);
    gltf.add("nodes", R"({"mesh": $, "scale": [0.25, 0.25, 1], "translation": [$, $, $]})", unlit_square(),
             origin.x + 2.75, origin.y + 0.5, origin.z);
    const Image image = draw(gltf.load(), origin);
    EXPECT_EQ(std::ranges::count(image.pixels, Rgba8(255)), 16);
    EXPECT_EQ(at(image, 2.55, 0.7), Rgba8(255));
    EXPECT_EQ(at(image, 2.95, 0.3), Rgba8(255));
}

TEST_F(DrawnFile, AWeldedRoofWithoutNormalsIsFaceted) {
    const int positions = gltf.accessor("VEC3", {-1, -1, 0, 0, -1, 1, 1, -1, 0, -1, 1, 0, 0, 1, 1, 1, 1, 0});
    const int indices = gltf.accessor<std::uint8_t>("SCALAR", {0, 1, 4, 0, 4, 3, 1, 2, 5, 1, 5, 4});
    gltf.add("meshes", R"({"primitives": [{"attributes": {"POSITION": $}, "indices": $, "material": $}]})", positions,
             indices, matte());
    const DVec3 to_sun(0.6, 0, 0.8);
    const HdrImage image = lit_from(to_sun);
    for (const double x : {-0.9, -0.05, 0.05, 0.9}) {
        EXPECT_NEAR(at(image, x).g, dot(normalize(DVec3(x < 0 ? -1 : 1, 0, 1)), to_sun), 0.01) << x;
    }
}

// Red tilts the normal towards growing u, and green towards the top of the image.
TEST_F(DrawnFile, ANormalMapFollowsMirroredUvsWithOrWithoutTangents) {
    const int texture = gltf.texture(Png{.kind = Png::rgb, .samples = {191, 166, 231}}.bytes());
    const int material = matte("", compose(R"(, "normalTexture": {"index": $, "texCoord": 1})", texture));
    const auto side_of = [](int column) { return column % 2 ? -1.0f : 1.0f; };
    for (int column = 0; column < 4; ++column) {
        const float side = side_of(column);
        std::string attributes = compose(R"(, "TEXCOORD_1": $)", gltf.accessor("VEC2", {0, 1, side, 1, side, 0, 0, 0}));
        if (column >= 2) attributes += uniform_attribute("TANGENT", {side, 0, 0, side});
        place(column, gltf.square(attributes, compose(R"(, "material": $)", material)));
    }
    const DVec3 to_sun = normalize(DVec3(1, 1, 2));
    const HdrImage image = lit_from(to_sun);
    for (int column = 0; column < 4; ++column) {
        const DVec3 normal = normalize(DVec3(191, 166, 231) / 127.5 - 1.0) * DVec3(side_of(column), 1, 1);
        EXPECT_NEAR(at(image, 2 * column).g, dot(normal, to_sun), 0.01) << column;
    }
}

TEST_F(DrawnFile, OneTextureIsSrgbAsColourAndLinearAsNormals) {
    const int texture = gltf.texture(Png{.kind = Png::rgb, .samples = {128, 128, 255}}.bytes());
    const int materials[] = {matte(compose(R"(, "baseColorTexture": {"index": $})", texture)),
                             matte("", compose(R"(, "normalTexture": {"index": $})", texture))};
    for (const int i : {0, 1}) place(i, gltf.square("", compose(R"(, "material": $)", materials[i])));
    const HdrImage image = lit_from({0, 0, 1});
    EXPECT_TRUE(near(at(image, 0), {0.216, 0.216, 1, 1}, 0.01));
    EXPECT_TRUE(near(at(image, 2), {1, 1, 1, 1}, 0.01));
}

// The top row of a panorama is a cap around the zenith. One of radiance L and half-angle a gives a floor the
// irradiance pi L sin^2 a.
TEST_F(DrawnFile, ASunTooBrightForHalfFloatsKeepsItsEnergy) {
    constexpr std::size_t rows = 64;
    constexpr double albedo = 0.002;
    Image texels({2 * rows, rows});
    std::fill_n(texels.pixels.begin(), 2 * rows, Rgba8(128, 128, 128, 146));  // 2^17
    const auto sky = folder.write(
        "sky.hdr", compose("#?RADIANCE\n\n-Y $ +X $\n$", rows, 2 * rows, as_text(bytes_of(texels.pixels))));
    place(
        0,
        gltf.square("", compose(R"(, "material": $)", matte(compose(R"(, "baseColorFactor": [0, $, 0, 1])", albedo)))),
        R"(, "rotation": [-0.70710678, 0, 0, 0.70710678])");
    Scene scene = staged(gltf.load());
    scene.settings.sky = {.panorama = load_hdr_image(sky)};
    const double expected = albedo * 0x1p17 * square(std::sin(pi / rows));
    EXPECT_NEAR(radiance_of(scene, view_from_above(1.0f)).at(16, 16).g, expected, 0.03 * expected);
}

TEST_F(DrawnFile, EveryWeightSetMovesAVertex) {
    gltf.add("nodes", "{}");
    gltf.add("nodes", R"({"translation": [10, 0, 0]})");
    gltf.add("skins", R"({"joints": [0, 1]})");
    std::string attributes;
    for (const std::uint8_t set : {0, 1}) {
        attributes += uniform_attribute(compose("JOINTS_$", +set), Bytes(4, set));
        attributes += uniform_attribute(compose("WEIGHTS_$", +set), std::vector(4, set ? 0.1f : 0.15f));
    }
    place(0, unlit_square("", "", attributes), R"(, "skin": 0)");
    expect_columns(draw(gltf.load()), {nothing, nothing, white, nothing});
}

TEST_F(DrawnFile, JointsAloneBringASkinIntoView) {
    const int positions = gltf.accessor("VEC3", {99, -1, 0, 101, -1, 0, 99, 1, 0, 101, 1, 0});
    const std::string attributes =
        uniform_attribute("JOINTS_0", Bytes(4)) + uniform_attribute("WEIGHTS_0", {1, 0, 0, 0});
    gltf.add("meshes", R"({"primitives": [{"attributes": {"POSITION": $$}, "mode": 5, "material": $}]})", positions,
             attributes, gltf.add("materials", "{$}", unlit));
    gltf.add("skins", R"({"joints": [$]})", gltf.add("nodes", R"({"translation": [-98, 0, 0]})"));
    place(2, 0, R"(, "skin": 0, "scale": [-1, 1, 1])");
    expect_columns(draw(gltf.load()), {nothing, white, nothing, nothing});
}

TEST_F(DrawnFile, AnAnimatedMorphTargetMovesTheMesh) {
    const int offsets = gltf.accessor("VEC3", {8, 0, 0, 8, 0, 0, 8, 0, 0, 8, 0, 0});
    place(0, gltf.square("", compose(R"(, "material": $, "targets": [{"POSITION": $}])",
                                     gltf.add("materials", "{$}", unlit), offsets)));
    gltf.add("animations", "{$}",
             gltf.channel(R"({"node": 0, "path": "weights"})", "LINEAR", {0, 1}, "SCALAR", {0, 1}));
    Scene scene = gltf.load();
    scene.set(scene.children()[0], Animator{.time = 0.75});
    expect_columns(draw(std::move(scene)), {nothing, nothing, nothing, white});
}

TEST_F(DrawnFile, AFileFromWindowsFindsItsPartsAndItsOnlyScene) {
    const std::pair<const char*, const char*> names[] = {{"maps/a.png", R"(maps\\a.png)"},
                                                         {"maps/b.png", "MAPS/B.PNG"},
                                                         {"größe #1 5%.png", "gr%C3%B6%C3%9Fe%20%231%205%25.png"}};
    for (int column = 0; const auto& [name, uri] : names) {
        folder.write(name, Png{.samples = {200, 100, 50, 255}}.bytes());
        place(column++,
              picture_square(gltf.add("textures", R"({"source": $})", gltf.add("images", R"({"uri": "$"})", uri))));
    }
    gltf.add("scenes", R"({"nodes": [0, 1, 2]})");
    folder.write("my mesh.bin", gltf.buffer());
    expect_columns(draw(load_scene(folder.write("a.gltf", "\xEF\xBB\xBF" + gltf.json("my%20mesh.bin")))),
                   std::vector(3, DVec4(200, 100, 50, 255)));
}

TEST_F(DrawnFile, AConcaveObjFaceKeepsItsNotchAndItsMaterial) {
    folder.write("two words.mtl", "newmtl glow\nKd 0 0 0\nKe 0 1 0\n");
    const Image image = draw(load_scene(folder.write("a.obj", R"(mtllib two words.mtl
usemtl glow
v 3 1 0
v 3 -0.5 0
v 1 -0.5 0
v 1 1 0
v -1 1 0
v -1 -1 0
v 5 -1 0
v 5 1 0
f -8 -7 -6 -5 -4 -3 -2 -1
)")));
    const DVec4 green(0, 255, 0, 255);
    expect_columns(image, {green, nothing, green, nothing});
    EXPECT_TRUE(near(at(image, 2, -0.75), green, bytes_off));
}

TEST(DrawnCollada, ItsLampAddsToTheStudioAndOneOfTheScenesReplacesIt) {
    const Folder folder;
    const Warnings of_the_specimen;
    Scene scene = load_scene(folder.write("a.dae", rich_collada()));
    scene.settings.samples = 1;
    const auto background = [&] { return radiance_of(scene, view_from({0, 0, 100}, {0, 0, 200}), {1, 1}).at(0, 0).g; };
    ASSERT_EQ(scene.all<Light>().size(), 1);
    EXPECT_GT(background(), 0.05f);
    scene.set(scene.create("mine", scene.children()[0]), Light{});
    EXPECT_EQ(background(), 0.0f);
}

}  // namespace
}  // namespace lambent::test
