// OBJ, PLY, STL, FBX and Collada.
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

TEST_F(OtherFormats, ObjTextureCoordinatesRunUpTheImage) {
    const Geometry geometry = first_geometry(open("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0.5 0.25\nf 1/1 2/1 3/1\n"));
    EXPECT_EQ(geometry.uvs[0].at(0), Vec2(0.5f, 0.75f));
}

TEST_F(OtherFormats, ObjVertexColoursAreNotDimmed) {
    const Scene scene = open("a.obj", "v 0 0 0 1 0 0\nv 1 0 0 1 0 0\nv 0 1 0 1 0 0\nf 1 2 3\n");
    EXPECT_TRUE(near(first_material(scene).base_color * Vec3(first_geometry(scene).colors.at(0)), {1, 0, 0}));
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
