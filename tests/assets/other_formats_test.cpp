// OBJ, PLY, STL, FBX and Collada.
#include <algorithm>
#include <numbers>
#include <random>

#include "support/checks.h"
#include "support/gltf_builder.h"
#include "support/png_writer.h"

namespace lambent::test {
namespace {

class OtherFormats : public testing::Test {
protected:
    Scene open(const std::string& name, std::string_view contents) const {
        return load_scene(folder.write(name, contents));
    }
    Material material_of(const std::string& statements) const {
        folder.write("my paints.mtl", "newmtl paint\n" + statements + "\n");
        return first_material(open("a.obj",
                                   "mtllib my paints.mtl\nusemtl paint\nv 0 0 0\nv 1 0 0\nv 0 1 0\n"
                                   "vt 0 0\nvt 1 0\nvt 0 1\nf 1/1 2/2 3/3\n"));
    }

    Folder folder;
};

// Seen from +Z. Triangles that overlap or turn over count twice.
float covered_area(const Geometry& geometry) {
    float area = 0.0f;
    for (std::size_t i = 0; i < geometry.indices.size(); i += 3) {
        const auto at = [&](int corner) { return geometry.positions[geometry.indices[i + corner]]; };
        area += std::abs(cross(at(1) - at(0), at(2) - at(0)).z) / 2;
    }
    return area;
}

TEST_F(OtherFormats, AConcaveObjFaceKeepsItsNotch) {
    const Scene scene = open("l.obj", "v 1 2 0\nv 0 2 0\nv 0 0 0\nv 2 0 0\nv 2 1 0\nv 1 1 0\nf -6 -5 -4 -3 -2 -1\n");
    EXPECT_EQ(covered_area(first_geometry(scene)), 3.0f);
}

TEST_F(OtherFormats, AnyStarShapedFaceKeepsItsAreaAndItsSide) {
    std::mt19937 random(1);
    std::uniform_real_distribution<double> between(0.2, 1.0);
    for (int corners = 4; corners < 40; ++corners) {
        const glm::dquat turn =
            normalize(glm::dquat{between(random), between(random) - 0.6, between(random) - 0.6, corners % 3 - 1.0}) *
            glm::angleAxis(corners * 1.0, DVec3(1, 0, 0));
        const double step = 2 * std::numbers::pi / corners;
        std::vector<double> radii(corners);
        for (double& radius : radii) radius = between(random);
        std::string vertices;
        std::string face = "f";
        double expected = 0;
        for (int i = 0; i < corners; ++i) {
            const DVec3 at = turn * DVec3(std::cos(i * step), std::sin(i * step), 0) * radii[i];
            vertices += compose("v $ $ $\n", at.x, at.y, at.z);
            face += compose(" $", i + 1);
            expected += radii[i] * radii[(i + 1) % corners] * std::sin(step) / 2;
        }
        const Geometry geometry = first_geometry(open("a.obj", vertices + face));
        double area = 0;
        for (std::size_t i = 0; i < geometry.indices.size(); i += 3) {
            const auto at = [&](int corner) { return DVec3(geometry.positions[geometry.indices[i + corner]]); };
            area += std::max(dot(cross(at(1) - at(0), at(2) - at(0)), turn * DVec3(0, 0, 1)) / 2, 0.0);
        }
        EXPECT_NEAR(area, expected, 1e-4) << corners;
    }
}

TEST_F(OtherFormats, AnObjMayBeTypedInManyWays) {
    folder.write("one.mtl", "  newmtl Material #1 # red\r\n\tkd 1 0 0\r\n");
    folder.write("two.mtl", "");
    const Warnings warnings;
    for (const std::string_view contents : {
             "mtllib one.mtl\nv\u00A00,0 0 0\nv 0,5 0 0\nv 0 3,0e0 0\nf 1 2 3",
             "mtllib one.mtl two.mtl\nusemtl Material #1\nv 0 0 0\nv .5 0 0\nv 0 +3. 0\nf 1 2 3",
             "  mtllib \"one.mtl\"\r  usemtl Material #1 # it\r  v 0 0 0 1\r\tv 5e-1 0 0 #x\r v 0 3 0\r f 1 2 3 # c\r",
             "# C:\\\nusemtl Material #1\nv 0 0 0\nv .5 0 0\nv 0 3 0\nf 1 2 3\nmtllib C:\\a\\one.mtl",
             "mtllib one.mtl\nf 1/1/1 \\\r\n2/2/1\\\n3/3/1\nv 0 0 0\nv .5 0 0\nv 0 3 0\n",
             "mtllib one.mtl\nusemtl Material #1\nv 0 0 0\nv .5 0 0\nv 0 3 0\nvn -1.#IND 0 0\nf 1//1 2//1 3//1\n",
         }) {
        const Scene scene = open("a.obj", contents);
        EXPECT_EQ(covered_area(first_geometry(scene)), 0.75f) << contents;
        EXPECT_TRUE(first_geometry(scene).normals.empty());
        EXPECT_EQ(first_material(scene).base_color, Vec3(1, 0, 0)) << contents;
    }
    EXPECT_EQ(warnings.text(), "");
}

TEST_F(OtherFormats, ObjGroupsBecomeNodesAndShareEqualVertices) {
    const Scene scene = open("a.obj",
                             "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 1 0\nv 1 1 0\ng empty\n"
                             "g left wing\nf 1 2 3\no wire\nl 1 2 5\ng left wing\nf 2 5 4\n");
    const std::vector<Entity> meshes = scene.all<Mesh>();
    ASSERT_EQ(meshes.size(), 2);
    EXPECT_EQ(scene.name(meshes[0]), "left wing");
    EXPECT_EQ(scene.get<Mesh>(meshes[0])->parts.at(0)->positions.size(), 4);
    EXPECT_EQ(scene.get<Mesh>(meshes[1])->parts.at(0)->topology, Topology::lines);
    EXPECT_EQ(scene.get<Mesh>(meshes[1])->parts.at(0)->indices.size(), 4);
}

TEST_F(OtherFormats, ASurveysCoordinatesKeepTheirMillimetres) {
    const Scene scene =
        open("a.obj", "v 500000.001 5400000.002 0\nv 500002 5400000.002 0\nv 500002 5400003.004 0\nf 1 2 3");
    EXPECT_LT(distance(scene.bounds().min, DVec3(500000.001, 5400000.002, 0)), 1e-6);
    EXPECT_LT(distance(scene.bounds().max, DVec3(500002, 5400003.004, 0)), 1e-6);
}

TEST_F(OtherFormats, ObjTextureCoordinatesRunUpTheImage) {
    const Geometry geometry = first_geometry(open("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0.5 0.25\nf 1/1 2/1 3/1\n"));
    EXPECT_EQ(geometry.uvs[0].at(0), Vec2(0.5f, 0.75f));
}

TEST_F(OtherFormats, ObjVertexColoursAreNotDimmed) {
    const Scene scene = open("a.obj", "v 0 0 0 1 0 0\nv 1 0 0 1 0 0\nv 0 1 0 1 0 0\nf 1 2 3\n");
    EXPECT_TRUE(near(first_material(scene).base_color * Vec3(first_geometry(scene).colors.at(0)), {1, 0, 0}));
}

TEST_F(OtherFormats, ObjVertexColoursMayRunTo255) {
    const Scene scene = open("a.obj", "v 0 0 0 255 188 0 51\nv 1 0 0\nv 0 1 0 0 0 0\nf 1 2 3\n");
    EXPECT_TRUE(near(first_geometry(scene).colors.at(0), {1, 0.5029, 0, 0.2}, 1e-4));
    EXPECT_TRUE(near(first_geometry(scene).colors.at(1), {1, 1, 1, 1}, 1e-4));
}

TEST_F(OtherFormats, ObjFacesOfOneSmoothingGroupShareTheirNormals) {
    // A roof, whose two faces look along +Z and +Y.
    const auto normal_at_ridge = [&](std::string_view first, std::string_view between) {
        const Geometry roof = first_geometry(
            open("a.obj", compose("v 0 0 0\nv 1 0 0\nv 0 -1 0\nv 0 0 -5\n$\nf 1 3 2\n$\nf 1 2 4\n", first, between)));
        return roof.normals.empty() ? Vec3(0) : roof.normals[roof.indices[0]];
    };
    EXPECT_TRUE(near(normal_at_ridge("s 1", ""), normalize(DVec3(0, 1, 1))));
    EXPECT_TRUE(near(normal_at_ridge("s on", "usemtl other"), normalize(DVec3(0, 1, 1))));
    EXPECT_TRUE(near(normal_at_ridge("s 1", "s 2"), {0, 0, 1}));
    EXPECT_TRUE(near(normal_at_ridge("s off", ""), {0, 0, 0}));
    const Geometry sheet = first_geometry(open("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\ns 1\nf 1 2 3\nf 3 2 1\n"));
    EXPECT_EQ(sheet.normals.at(sheet.indices[3]), Vec3(0, 0, -1));
}

TEST_F(OtherFormats, ZbrushKeepsVertexColoursInComments) {
    const std::string vertices = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";
    const std::string paint = "# The #MRGB block follows\n#MRGB 00ff000000ffBC00\r\n#MRGB ff0000ff\n";
    const std::string files[] = {vertices + paint + "f 1 2 3\n", vertices + "f 1 2 3\n" + paint,
                                 vertices + "f 1 2 3\n" + vertices + paint + "f 4 5 6\n"};
    for (const std::string& contents : files) {
        const Geometry geometry = first_geometry(open("a.obj", contents));
        const std::span last = std::span(geometry.indices).last(3);
        EXPECT_TRUE(near(geometry.colors.at(last[1]), {1, 0.5029, 0, 1}, 1e-4));
        EXPECT_TRUE(near(geometry.colors.at(last[2]), {0, 0, 1, 1}, 1e-4));
    }
}

TEST_F(OtherFormats, AnObjThatWouldBeWhollyInvisibleIsOpaque) {
    EXPECT_EQ(material_of("d 0\nnewmtl unused\nd 1").alpha, 1.0f);
    folder.write("a.mtl", "newmtl clear\nd 0\nnewmtl solid\n");
    const Scene scene = open("a.obj", "mtllib a.mtl\nv 0 0 0\nusemtl clear\np 1\nusemtl solid\np 1\n");
    EXPECT_EQ(first_material(scene).alpha, 0.0f);
}

TEST_F(OtherFormats, AMapsOptionsPlaceIt) {
    folder.write("a 1.png", Png{.kind = Png::grey, .samples = {50}}.bytes());
    const Texture texture =
        material_of("map_Kd -blendu on -s 4 2 -mm 0 1 -o .5 .25 0 -clamp on \"a 1.png\" ").base_color_texture;
    EXPECT_TRUE(texture.image);
    EXPECT_EQ(texture.wrap_v, Wrap::clamp);
    // The file's (0, 0) is our (0, 1), and it must land on the file's (0.5, 0.25).
    EXPECT_EQ(Vec2(0, 1) * texture.scale + texture.offset, Vec2(0.5f, 0.75f));
    EXPECT_EQ(texture.scale, Vec2(4, 2));
}

TEST_F(OtherFormats, DissolveOutranksTransparency) {
    EXPECT_EQ(material_of("Tr 0.25").alpha, 0.75f);
    EXPECT_EQ(material_of("d 1\nTr 0.25").alpha, 1.0f);
    EXPECT_EQ(material_of("Tr 1").alpha, 1.0f);
}

TEST_F(OtherFormats, WhatALibraryLacksIsSaid) {
    const Warnings warnings;
    EXPECT_EQ(material_of("Ns high\nKd 0 1 0").base_color, Vec3(0, 1, 0));
    const std::string model = "mtllib my paints.mtl\nusemtl other\nv 0 0 0\np 1\n";
    open("b.obj", model);
    EXPECT_TRUE(mentions(warnings.text(), {"line 2", "\"high\"", "\"other\""}));
    folder.write("my paints.mtl", "\xFF\xFEn");
    EXPECT_TRUE(refuses([&] { open("b.obj", model); }, {"my paints.mtl", "UTF-16"}));
}

TEST_F(OtherFormats, MtlStatementsBecomeAMaterial) {
    const Material paint = material_of("Kd 0.1 0.2 0.3\nKe 2 0 0\nd 0.5\nNs 30");
    EXPECT_TRUE(near(Vec4(paint.base_color, paint.alpha), {0.1, 0.2, 0.3, 0.5}));
    EXPECT_EQ(paint.emissive, Vec3(2, 0, 0));
    EXPECT_EQ(paint.alpha_mode, AlphaMode::blend);
    EXPECT_NEAR(paint.roughness, 0.5f, 1e-6f);  // a microfacet alpha of sqrt(2 / 32)
    const Material metal = material_of("Pm 1\nPr 0.25");
    EXPECT_EQ(Vec2(metal.metallic, metal.roughness), Vec2(1, 0.25f));
}

TEST_F(OtherFormats, TheAlphaModeFollowsTheTexture) {
    const auto mode_of = [&](std::uint16_t left, std::uint16_t right) {
        folder.write("Textures/Leaf.png", Png{.kind = Png::grey_alpha, .samples = {9, left, 9, right}}.bytes());
        return material_of(R"(map_Kd C:\Users\Ann\leaf.png)").alpha_mode;
    };
    EXPECT_EQ(mode_of(255, 255), AlphaMode::opaque);
    EXPECT_EQ(mode_of(255, 0), AlphaMode::mask);
    EXPECT_EQ(mode_of(255, 128), AlphaMode::blend);
}

TEST_F(OtherFormats, SeparateMapsArePackedAsGltfHasThem) {
    folder.write("50.png", Png{.kind = Png::grey, .samples = {50}}.bytes());
    folder.write("90.png", Png{.kind = Png::grey, .samples = {90}}.bytes());
    const Material material = material_of("map_Kd 50.png\nmap_d 90.png\nmap_Pr 90.png\nmap_Pm 50.png\nbump 50.png");
    EXPECT_EQ(material.base_color_texture.image->at(0, 0), Rgba8(50, 50, 50, 90));
    EXPECT_EQ(material.metallic_roughness_texture.image->at(0, 0), Rgba8(255, 90, 50, 255));
    EXPECT_FALSE(material.normal_texture.image) << "heights are not normals";
}

TEST_F(OtherFormats, MissingMaterialsAndTexturesAreWarnings) {
    const Warnings warnings;
    EXPECT_EQ(material_of("Kd 1 0 0\nmap_Kd gone.png").base_color, Vec3(1, 0, 0));
    EXPECT_EQ(first_geometry(open("b.obj", "mtllib lost.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")).indices.size(), 3);
    EXPECT_TRUE(mentions(warnings.text(), {"gone.png", "lost.mtl"}));
}

constexpr std::string_view ply_header = R"(ply
format $ 1.0
element vertex $
property float x
property float y
property float z
$end_header
)";

TEST_F(OtherFormats, APlyWithoutFacesIsACloudOfPoints) {
    const std::string header =
        compose(ply_header, "ascii", 2, "property uchar red\nproperty uchar green\nproperty uchar blue\n");
    const Scene scene = open("scan.ply", header + "1 2 3 255 188 0\n4 5 6 0 0 0\n");
    const Geometry& cloud = first_geometry(scene);
    EXPECT_EQ(cloud.topology, Topology::points);
    EXPECT_EQ(cloud.indices.size(), 2);
    EXPECT_TRUE(near(cloud.colors.at(0), {1, 0.5029, 0, 1}, 1e-4));
    EXPECT_TRUE(near(scene.bounds(), {{1, 2, 3}, {4, 5, 6}}));
}

TEST_F(OtherFormats, APlyFaceMayHaveItsOwnColourAndTextureCoordinates) {
    const std::string header =
        compose(ply_header, "ascii", 4,
                "element face 2\nproperty list uchar int vertex_indices\nproperty int diffuse_red\n"
                "property int diffuse_green\nproperty int diffuse_blue\n"
                "property list uchar float texcoord\n");
    const Geometry square = first_geometry(open("a.ply", header + "0 0 0\n1 0 0\n1 1 0\n0 1 0\n"
                                                                  "3 0 1 2 255 0 0 6 0 0 1 0 1 1\n"
                                                                  "3 0 2 3 0 188 0 6 .5 .25 1 1 0 1\n"));
    const auto vertex = [&](int corner) { return square.indices.at(corner); };
    EXPECT_EQ(square.uvs[0].at(vertex(0)), Vec2(0, 1));
    EXPECT_EQ(square.uvs[0].at(vertex(3)), Vec2(0.5f, 0.75f));
    EXPECT_TRUE(near(square.colors.at(vertex(0)), {1, 0, 0, 1}, 1e-4));
    EXPECT_TRUE(near(square.colors.at(vertex(3)), {0, 0.5029, 0, 1}, 1e-4));
}

TEST_F(OtherFormats, APlyMayBeBigEndianAndHoldStrips) {
    std::string file =
        "ply\nformat binary_big_endian 1.0\ncomment from C:\\scans\\\nelement vertex 4\nproperty short x\nproperty "
        "char y\nproperty uchar z\n"
        "element tristrips 1\nproperty list ushort char vertex_indices\nend_header\n";
    file += as_text(Bytes{255, 0, 254, 0, 1, 0, 254, 0, 255, 0, 0, 0, 1, 0, 0, 0, 0, 5, 0, 1, 2, 3, 255});
    const Scene scene = open("a.ply", file);
    EXPECT_TRUE(near(scene.bounds(), {{-256, -2, 0}, {256, 0, 0}}));
    const Geometry& strip = first_geometry(scene);
    ASSERT_EQ(strip.indices.size(), 6);
    for (const int first : {0, 3}) {
        const auto at = [&](int corner) { return strip.positions[strip.indices[first + corner]]; };
        EXPECT_EQ(cross(at(1) - at(0), at(2) - at(0)).z, 1024.0f);
    }
}

TEST_F(OtherFormats, PointsThatAScannerMissedAreLeftOut) {
    EXPECT_EQ(
        first_geometry(open("a.ply", compose(ply_header, "ascii", 2, "") + "nan nan nan\n1 2 3\n")).indices.size(), 1);
}

std::string binary_ply_square() {
    return compose(ply_header, "binary_little_endian", 4, "element face 1\nproperty list uchar uchar vertex_indices\n")
        .append(as_text(bytes_of(std::array<float, 12>{0, 0, 0, 2, 0, 0, 2, 2, 0, 0, 2, 0})))
        .append(as_text(Bytes{4, 0, 1, 2, 3}));
}

// Its header starts as a text file's does, as several CAD programs write it.
std::string binary_stl_triangle() {
    return std::string("solid part")
        .append(70, ' ')
        .append(as_text(bytes_of(std::array{1})))
        .append(as_text(bytes_of(std::array<float, 12>{0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 3, 0})))
        .append(2, '\0');
}

constexpr std::string_view text_stl_triangle = R"(solid part
facet normal 0 0 1
outer loop
vertex 0 0 0
vertex 2 0 0
vertex 0 3 0
endloop
endfacet
endsolid part
)";

TEST_F(OtherFormats, PlyAndStlComeAsTextOrBinary) {
    EXPECT_EQ(covered_area(first_geometry(open("a.ply", binary_ply_square()))), 4.0f);
    EXPECT_EQ(covered_area(first_geometry(open("a.stl", text_stl_triangle))), 3.0f);
    const Geometry binary = first_geometry(open("b.STL", binary_stl_triangle()));
    EXPECT_EQ(covered_area(binary), 3.0f);
    EXPECT_TRUE(binary.normals.empty()) << "normals of zero are no normals";
}

TEST_F(OtherFormats, StlColoursFollowTheirWritersRules) {
    const auto color_of = [&](std::string_view header, std::uint16_t bits) {
        std::string file = binary_stl_triangle().replace(0, header.size(), header);
        file.replace(file.size() - 2, 2, as_text(bytes_of(std::array{bits})));
        const Geometry geometry = first_geometry(open("a.stl", file));
        return geometry.colors.empty() ? Vec3(-1) : Vec3(geometry.colors[0]);
    };
    const std::string_view magics("COLOR=\0\xFF\0\xFF", 10);
    EXPECT_TRUE(near(color_of(magics, 31), {1, 0, 0}));
    EXPECT_TRUE(near(color_of(magics, 0x8000), {0, 1, 0}));
    EXPECT_TRUE(near(color_of("", 0x8000 | 31), {0, 0, 1}));
    EXPECT_TRUE(near(color_of("", 0x2020), {-1, -1, -1}));
}

TEST_F(OtherFormats, AnStlMayBeOneLine) {
    std::string line(text_stl_triangle);
    std::ranges::replace(line, '\n', ' ');
    EXPECT_EQ(covered_area(first_geometry(open("a.stl", line))), 3.0f);
}

TEST_F(OtherFormats, TextIsReadAsEditorsLeaveIt) {
    const std::string ply = compose(ply_header, "ascii", 3, "element face 1\nproperty list uchar int vertex_indices\n");
    const std::pair<const char*, std::string> files[] = {
        {"a.obj", "mtllib paints.mtl\nusemtl red\nv 0 0 0\nv 2 0 0\nv 0 3 0\nf 1 2 3\n"},
        {"a.ply", ply + "0 0 0\n2 0 0\n0 3 0\n3 0 1 2\n"},
        {"a.stl", "SOLID\nENDSOLID\n" + std::string(text_stl_triangle)}};
    folder.write("paints.mtl", "newmtl red\nKd 1 0 0\n");
    const Warnings warnings;
    for (const auto& [name, clean] : files) {
        std::string edited = "\xEF\xBB\xBF";
        for (const char letter : clean) edited += letter == '\n' ? " \r\n" : std::string(1, letter);
        EXPECT_TRUE(near(open(name, edited).bounds(), {{0, 0, 0}, {2, 3, 0}})) << name;
        EXPECT_TRUE(refuses([&] { open(name, "\xFF\xFE" + clean); }, {name, "UTF-16"}));
    }
    EXPECT_EQ(warnings.text(), "");
}

TEST_F(OtherFormats, BrokenFilesAreRefused) {
    const auto refused = [&](const std::string& name, std::string_view contents, std::string_view cause) {
        return refuses([&] { open(name, contents); }, {name, cause});
    };
    EXPECT_TRUE(refused("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 4\n", "index"));
    EXPECT_TRUE(refused("a.obj", "v 0 0 0\r\n\r\nv 1,5,2 0 0\r\n", "line 3: \"1,5,2\" is not a number"));
    EXPECT_TRUE(refused("a.obj", "v 0 0 0\nf -1 -2 -3\n", "index -2"));
    EXPECT_TRUE(refused("a.ply", compose(ply_header, "ascii", 4'000'000'000, ""), "truncated"));
    EXPECT_TRUE(refused("a.obj", "# nothing but a remark\n", "no geometry"));
    EXPECT_TRUE(refused("a.fbx", "version https://git-lfs.github.com/spec/v1\n", "Git LFS"));
    const std::string square = binary_ply_square();
    EXPECT_TRUE(refused("a.ply", square.substr(0, square.size() - 1) + '\4', "index 4"));
    EXPECT_TRUE(refused("a.ply", square.substr(0, square.size() - 20), "truncated"));
    EXPECT_TRUE(refused("a.ply", compose(ply_header, "ascii", 3, "") + "1 2 3\n4 5 6\n", "truncated"));
    EXPECT_TRUE(refused("a.stl", text_stl_triangle.substr(0, 70), "truncated"));
    EXPECT_TRUE(refused("a.stl", binary_stl_triangle().substr(0, 120), "truncated"));
}

// A triangle with the corners (100, 0, 0), (0, 200, 0) and (0, 0, 300), whose node slides 100 along x in a second.
constexpr std::string_view fbx = R"(; FBX 7.4.0 project file
FBXHeaderExtension: {
    FBXHeaderVersion: 1003
    FBXVersion: 7400
}
GlobalSettings: {
    Version: 1000
    Properties70: {
        P: "UpAxis", "int", "Integer", "",$
        P: "FrontAxis", "int", "Integer", "",$
        P: "FrontAxisSign", "int", "Integer", "",$
        P: "UnitScaleFactor", "double", "Number", "",$
    }
}
Objects: {
    Geometry: 1, "Geometry::", "Mesh" {
        Vertices: *9 { a: 100,0,0,0,200,0,0,0,300 }
        PolygonVertexIndex: *3 { a: 0,1,-3 }
    }
    Model: 2, "Model::sail", "Mesh" { Version: 232 }
    AnimationStack: 3, "AnimStack::slide", "" { }
    AnimationLayer: 4, "AnimLayer::", "" { }
    AnimationCurveNode: 5, "AnimCurveNode::T", "" { }
    AnimationCurve: 6, "AnimCurve::", "" {
        KeyTime: *2 { a: 0,46186158000 }
        KeyValueFloat: *2 { a: 0,100 }
    }
}
Connections: {
    C: "OO",2,0
    C: "OO",1,2
    C: "OO",4,3
    C: "OO",5,4
    C: "OP",5,2, "Lcl Translation"
    C: "OP",6,5, "d|X"
}
)";

// The same.
constexpr std::string_view collada = R"(<?xml version="1.0" encoding="utf-8"?>
<COLLADA version="1.4.1">
<asset><unit meter="$"/><up_axis>$</up_axis></asset>
<library_geometries><geometry id="g"><mesh>
    <source id="p"><float_array id="pa" count="9">100 0 0 0 200 0 0 0 300</float_array><technique_common>
        <accessor source="#pa" count="3" stride="3"><param name="X"/><param name="Y"/><param name="Z"/></accessor>
    </technique_common></source>
    <vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
    <triangles count="1"><input semantic="VERTEX" source="#v" offset="0"/><p>0 1 2</p></triangles>
</mesh></geometry></library_geometries>
<library_animations><animation name="slide">
    <source id="t"><float_array id="ta" count="2">0 1</float_array><technique_common>
        <accessor source="#ta" count="2"><param name="TIME" type="float"/></accessor></technique_common></source>
    <source id="x"><float_array id="xa" count="2">0 100</float_array><technique_common>
        <accessor source="#xa" count="2"><param name="X" type="float"/></accessor></technique_common></source>
    <sampler id="s"><input semantic="INPUT" source="#t"/><input semantic="OUTPUT" source="#x"/></sampler>
    <channel source="#s" target="sail/place.X"/>
</animation></library_animations>
<library_visual_scenes><visual_scene id="all">
    <node id="sail" name="sail"><translate sid="place">0 0 0</translate><instance_geometry url="#g"/></node>
</visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#all"/></scene>
</COLLADA>
)";

TEST_F(OtherFormats, FbxAndColladaBecomeMetresWithYUp) {
    const Bounds from_centimetres{{0, 0, 0}, {1, 2, 3}};
    EXPECT_TRUE(near(open("a.fbx", compose(fbx, 1, 2, 1, 1)).bounds(), from_centimetres));
    EXPECT_TRUE(near(open("a.dae", compose(collada, "0.01", "Y_UP")).bounds(), from_centimetres));
    // With Z up, +Y points away from the viewer.
    const Bounds from_inches_with_z_up{{0, 0, -5.08}, {2.54, 7.62, 0}};
    EXPECT_TRUE(near(open("b.fbx", compose(fbx, 2, 1, -1, "2.54")).bounds(), from_inches_with_z_up));
    EXPECT_TRUE(near(open("b.dae", compose(collada, "0.0254", "Z_UP")).bounds(), from_inches_with_z_up));
}

TEST_F(OtherFormats, ColladaNodesMustUnfoldToAnEnd) {
    const auto open_with = [&](const std::string& nodes) {
        std::string file = compose(collada, 1, "Y_UP");
        return open("a.dae", file.insert(file.find("</visual_scene>"), nodes));
    };
    const Scene twice = open_with(R"(<node id="a"><instance_node url="#sail"/></node><!-- <node id="b"> -->)");
    EXPECT_EQ(twice.all<Mesh>().size(), 2);
    EXPECT_TRUE(
        refuses([&] { open_with("<node id = 'a'><node><instance_node\nurl='#a'/></node></node>"); }, {"cycle"}));
    std::string doubling;
    for (int i = 0; i < 40; ++i)
        doubling +=
            compose(R"(<node id="n$"><instance_node url="#n$"/><instance_node url="#n$"/></node>)", i, i + 1, i + 1);
    EXPECT_TRUE(refuses([&] { open_with(doubling); }, {"limit of 1048576"}));
}

TEST_F(OtherFormats, FbxAndColladaAnimateInSeconds) {
    for (const auto& [name, contents] :
         {std::pair{"a.fbx", compose(fbx, 1, 2, 1, 1)}, {"a.dae", compose(collada, "0.01", "Y_UP")}}) {
        Scene scene = open(name, contents);
        scene.set(scene.children()[0], Animator{.clip = "slide", .time = 0.25});
        scene.update();
        EXPECT_NEAR(scene.bounds().min.x, 0.25, 1e-5) << name;
    }
}

}  // namespace
}  // namespace lambent::test
