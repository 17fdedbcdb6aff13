#include "support/specimens.h"

#include "support/block_font.h"
#include "support/fbx_builder.h"
#include "support/png_writer.h"

namespace lambent::test {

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

Bytes small_radiance() {
    Bytes file(std::from_range, std::string_view("#?RADIANCE\nEXPOSURE=1e-3\n\n-Y 2 +X 8\n"));
    file.append_range(Bytes{2, 2, 0, 8, 134, 128, 2, 192, 128, 136, 0, 136, 0, 135, 129, 1, 146});
    file.append_range(Bytes{128, 0, 0, 129, 1, 1, 1, 5, 192, 0, 0, 129, 128, 0, 0, 146});
    return file;
}

Bytes small_tga() {
    return {0, 1, 9, 0, 0, 2, 0, 24, 0, 0, 0, 0, 2, 0, 2, 0, 8, 0, 1, 2, 3, 4, 5, 6, 0x81, 1, 0x01, 0, 1};
}

Bytes small_bmp() {
    Bytes bmp{'B', 'M'};
    bmp.append_range(bytes_of(std::array{0, 0, 62, 40, 2, 2, 1 | 4 << 16, 0, 0, 0, 0, 2, 0, 0xFF, 0xFF00, 0x10, 0x01}));
    return bmp;
}

std::vector<Bytes> face_files(std::string_view extension) {
    const auto bytes = [](const std::string& contents, const auto&... numbers) {
        Bytes all(std::from_range, contents);
        (all.append_range(bytes_of(numbers)), ...);
        return all;
    };
    if (extension == "obj") {
        return {
            bytes("mtllib a.mtl\no l\nv 1 2 0 1 0 0\nv 0 2 0\nv 0 0 0\nv 2 0 0\nv 2 1 0\nv 1 1 0\nvt 0 1\nvn 0 0 1\n"
                  "usemtl a\nf -6 -5 -4 -3 \\\n-2 -1\ng m\nf 1/1/1 2/1/1 3//1\nl 1 2 3\np 4 # end\n")};
    }
    if (extension == "mtl") {
        return {
            bytes("newmtl a\nKd 1 0 0\nKe 1\nNs 9\nTr .5\nd 1\nPr 0\nPm 1\nmap_Kd -s 2 2 -o 1 -clamp on a.png\n"
                  "bump -bm 2 -imfchan l \"a.png\"\nmap_d a.png\n")};
    }
    const std::array<float, 9> triangle{0, 0, 0, 2, 0, 0, 0, 3, 0};
    if (extension == "stl") {
        return {bytes("solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 2 0 0\nvertex 0 3 0\nendloop\n"
                      "endfacet\nendsolid a\n"),
                bytes("COLOR=" + std::string(74, ' '), std::array{1, 0, 0, 0}, triangle, Bytes{31, 0})};
    }
    const std::string vertices = "element vertex 3\nproperty float x\nproperty float y\nproperty float z\n";
    return {bytes("ply\nformat ascii 1.0\ncomment TextureFile a.png\n" + vertices +
                  "property float nx\nelement face 1\nproperty list uchar int vertex_indices\nproperty uchar red\n"
                  "property list uchar float texcoord\nproperty int texnumber\nend_header\n"
                  "0 0 0 1\n2 0 0 1\n0 3 0 1\n3 0 1 2 255 6 0 0 1 0 0 1 0\n"),
            bytes("ply\nformat binary_little_endian 1.0\n" + vertices +
                      "element material 1\nproperty uchar diffuse_red\n"
                      "element tristrips 1\nproperty list char char vertex_indices\nend_header\n",
                  triangle, Bytes{9, 4, 0, 1, 2, 255})};
}

std::vector<Bytes> fbx_files() {
    FbxBuilder fbx;
    const auto root = fbx.node("root", {{"Lcl Scaling", {1, 2, 3}}, {"RotationPivot", {1, 0, 0}}});
    const auto bone = fbx.node("bone", {{"InheritType", {2}}, {"PreRotation", {0, 0, 30}}}, root);
    const auto node = fbx.node("card", {{"GeometricTranslation", {0, 1, 0}}, {"InheritType", {0}}}, root);
    const auto mesh =
        fbx.square(node, {fbx_layer("LayerElementUV", "ByVertice", {"UV", {Reals{0, 0, 1, 0, 1, 1, 0, 1}}}),
                          fbx_layer("LayerElementSmoothing", "ByPolygon", {"Smoothing", {Integers{1}}})});
    fbx.cluster(fbx.skin(mesh, "DualQuaternion"), bone, {0, 1}, {1, 0.5});
    fbx.animate(fbx.blend_channel(mesh, 30, {{50, {0, 0, 1}}, {100, {1, 0, 0}}}), "DeformPercent", {{0, 1}, {0, 100}});
    fbx.animate(root, "Lcl Scaling", {.seconds = {0, 0.25}, .values = {1, 2}, .after = 'M'});
    fbx.animate(bone, "Lcl Rotation", {{0, 0.5, 1}, {0, 10, 5}, FbxKeys::automatic});
    const auto texture = fbx.texture(fbx.material(node, {{"Maya|baseColor", {1, 0, 0}}}), "NormalMap", "a.png");
    fbx.connect(fbx.add("Video", "a", "Clip", {},
                        {{"Filename", {"a.png"}}, {"Content", {Png{.samples = {128, 128, 255, 255}}.bytes()}}}),
                texture);
    const auto camera = fbx.node("camera");
    fbx.connect(fbx.add("NodeAttribute", "", "Camera"), camera);
    fbx.connect(bone, camera, "LookAtProperty");
    fbx.connect(fbx.add("NodeAttribute", "", "Light", {{"LightType", {2}}}), bone);

    const std::string_view six = R"(; FBX 6.1.0 project file
FBXHeaderExtension: { FBXVersion: 6100 }
Objects: {
    Model: "Model::a", "Mesh" {
        Properties60: { Property: "lift", "Number", "A+", 50 }
        Vertices: 0,0,0,1,0,0,0,1,0  PolygonVertexIndex: 0,1,-3
        LayerElementTexture: 0 { MappingInformationType: "AllSame"  TextureId: 0 }
        Shape: "lift" { Indexes: 2  Vertices: 0,0,1 }
    }
    Texture: "Texture::t", "" { FileName: "t.png" }
}
Connections: { Connect: "OO", "Model::a", "Model::Scene"  Connect: "OO", "Texture::t", "Model::a" }
Takes: { Take: "rise" { Model: "Model::a" {
    Channel: "lift" { Key: 0,0,U,s,0,0,a,0.5,0.5,23093079000,50,C,n,46186158000,100,L }
} } }
)";
    const std::string_view five = R"(; FBX 5.8.0 project file
Model: "Model::a" {
    Vertices: 0,0,0,1,0,0,0,1,0  PolygonVertexIndex: 0,1,-3  Normals: 0,0,1,0,0,1,0,0,1
    Material: "Material::m" { Diffuse: 1,0,0 }
    Link: "Model::b" { Indexes: 0  Weights: 1 }
    Children: "Model::b"
}
Model: "Model::b" { Channel: "Transform" { Channel: "T" { Channel: "X" { Default: 2 } } } }
)";
    return {fbx.text(), fbx.binary(7400), fbx.binary(7500), Bytes(std::from_range, six), Bytes(std::from_range, five)};
}

void write_companions(const Folder& folder) {
    GltfBuilder gltf = rich_model();
    gltf.set("extensions", R"({"KHR_lights_punctual": {"lights": [{"type": "point"}]},
                               "KHR_materials_variants": {"variants": [{"name": "other"}]}})");
    gltf.set("nodes", R"([{"name": "a", "mesh": 0, "weights": [0.5]}, {"name": "b"},
                          {"name": "c", "extensions": {"KHR_lights_punctual": {"light": 0}}}])");
    gltf.set("scenes", R"([{"nodes": [0, 1, 2]}])");
    folder.write("a.glb", gltf.glb());
    folder.write("a.png", Png{.samples = {1, 2, 3, 4}}.bytes());
    folder.write("a.hdr", small_radiance());
    folder.write("face.hdr", "#?RADIANCE\n\n-Y 1 +X 1\n\x80\x80\x80\x81");
    folder.write("a.ttf", block_font_file('a', 'z'));
    folder.write("base.wmat", R"({"format": 1})");
    folder.write("layer.scene.json", R"({"format": 1})");
    folder.write("a.wshader", R"(
        uniform float Gain; uniform int Steps; uniform bool On; uniform vec3 Tint; uniform sampler2D Map;
        void surface(in SurfaceInput i, inout SurfaceOutput o) {}
        float shape(vec3 p) { return length(p) - Gain; }
        vec3 sky(vec3 direction, vec3 standard) { return standard; })");
}

}  // namespace lambent::test
