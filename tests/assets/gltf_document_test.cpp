// A glTF file's container, references, nodes and materials.
#include "assets/images/codecs.h"
#include "scene/pose.h"
#include "support/checks.h"
#include "support/gltf_builder.h"
#include "support/png_writer.h"
#include "support/texture_specimens.h"

namespace lambent::test {
namespace {

const Bounds square_bounds{{-1, -1, 0}, {1, 1, 0}};
const Png orange{.samples = {255, 128, 0, 255}};

class Gltf : public testing::Test {
protected:
    testing::AssertionResult refused(std::initializer_list<std::string_view> words) const {
        return refuses([&] { gltf.load(); }, words);
    }
    testing::AssertionResult refused(const std::string& name, std::string_view contents,
                                     std::initializer_list<std::string_view> words) const {
        return refuses([&] { load_scene(folder.write(name, contents)); }, words);
    }
    Material material_of(std::string_view source) const {
        GltfBuilder copy = gltf;
        copy.square_of(source);
        return first_material(copy.load());
    }
    // The image of a .gltf in the folder that refers to it so.
    Asset<Image> image_at(std::string_view uri) const {
        GltfBuilder copy;
        copy.add("textures", R"({"source": $})", copy.add("images", R"({"uri": "$"})", uri));
        copy.square_of(R"({"emissiveTexture": {"index": 0}})");
        folder.write("a.bin", copy.buffer());
        return first_material(load_scene(folder.write("a.gltf", copy.json("a.bin")))).emissive_texture.image;
    }

    GltfBuilder gltf;
    Folder folder;
};

TEST_F(Gltf, TheBufferMayBeAFileOrADataUri) {
    gltf.add("meshes", R"({"primitives": [{"attributes": {"POSITION": $}, "mode": 0}]})",
             gltf.accessor<std::uint8_t>("VEC3", {'M', 'a', 'n'}));
    folder.write("my mesh.bin", gltf.buffer());
    for (const char* uri : {"my%20mesh.bin", "my mesh.bin", "data:application/octet-stream;base64,TWFuAA=="}) {
        const Scene scene = load_scene(folder.write("model.GLTF", "\xEF\xBB\xBF" + gltf.json(uri)));
        EXPECT_EQ(first_geometry(scene).positions.at(0), Vec3('M', 'a', 'n')) << uri;
    }
}

TEST_F(Gltf, ImageNamesAreFoundAsPeopleHaveThem) {
    const std::pair<const char*, const char*> forms[] = {{"50% #2+b.png", "50%25%20%232+b.png"},
                                                         {"größe.png", "gr%C3%B6%C3%9Fe.png"},
                                                         {"木.png", "木.png"},
                                                         {"a%20b.png", "a%20b.png"},
                                                         {"maps/one.png", R"(maps\\one.png)"},
                                                         {"maps/two.png", ".%5Cmaps%5Ctwo.png"},
                                                         {"maps/Three.PNG", "MAPS/three.png"}};
    for (const auto& [name, uri] : forms) {
        folder.write(name, orange.bytes());
        EXPECT_TRUE(image_at(uri)) << uri;
    }
}

TEST_F(Gltf, AMissingImageIsAWarningButADamagedOneAnError) {
    const Warnings warnings;
    EXPECT_FALSE(image_at("gone.png"));
    EXPECT_TRUE(mentions(warnings.text(), {"a.gltf", "gone.png", "not found"}));
    folder.write("half.png", as_text(orange.bytes()).substr(0, 45));
    EXPECT_TRUE(refuses([&] { image_at("half.png"); }, {"a.gltf", "half.png", "truncated"}));
}

TEST_F(Gltf, BrokenFilesAreRefusedByNameAndCause) {
    gltf.square();
    const std::string whole(as_text(gltf.glb()));
    EXPECT_TRUE(refuses([&] { load_scene(folder / "absent.glb"); }, {"absent.glb", "No such file"}));
    EXPECT_TRUE(refused("empty.glb", "", {"empty.glb", "is empty"}));
    EXPECT_TRUE(refused("half.glb", whole.substr(0, whole.size() / 2), {"half.glb", "truncated"}));
    EXPECT_TRUE(refused("half.gltf", gltf.json().substr(0, 100), {"half.gltf", "truncated"}));
    EXPECT_TRUE(refused("big.glb", "version https://git-lfs.github.com/spec/v1\nsize 7\n", {"big.glb", "Git LFS"}));
    EXPECT_TRUE(refused("old.gltf", R"({"asset": {"version": "1.0"}})", {"glTF 1.0"}));
    EXPECT_TRUE(refused("list.gltf", "[]", {"not a glTF file"}));
    EXPECT_TRUE(refused("model.blend", "BLENDER", {"model.blend", "export glTF"}));
    EXPECT_TRUE(refused("model.wav", "RIFF", {"model.wav", "not a format"}));
    EXPECT_TRUE(refused("a.gltf", gltf.json("shape.bin"), {"a.gltf", "shape.bin", "not found"}));
    folder.write("shape.bin", "short");
    EXPECT_TRUE(refused("a.gltf", gltf.json("shape.bin"), {"shape.bin", "truncated"}));
}

TEST_F(Gltf, AnUnknownExtensionIsRefusedOnlyIfRequired) {
    gltf.square();
    gltf.set("extensionsUsed", R"(["VENDOR_splines"])");
    EXPECT_TRUE(near(gltf.load().bounds(), square_bounds));
    gltf.set("extensionsRequired", R"(["VENDOR_splines"])");
    EXPECT_TRUE(refused({"VENDOR_splines"}));
}

TEST_F(Gltf, NodesMustFormTrees) {
    gltf.set("nodes", R"([{"children": [1]}, {"children": [2]}, {"children": [1]}])");
    EXPECT_TRUE(refused({"cycle"}));
    gltf.set("nodes", R"([{"children": [0]}])");
    EXPECT_TRUE(refused({"cycle", "nodes[0]"}));
    gltf.set("nodes", R"([{"children": [2]}, {"children": [2]}, {}])");
    EXPECT_TRUE(refused({"nodes[2] has more than one parent"}));
    gltf.set("nodes", R"([{}, {"mesh": 0}])");
    EXPECT_TRUE(refused({"nodes[1]", "index 0 is past the end of the 0 meshes"}));
}

TEST_F(Gltf, TransformsComposeInDoublePrecision) {
    gltf.add("nodes", R"({"name": "leaf", "matrix": [1,0,0,0, 0.5,1,0,0, 0,0,-2,0, 0.125,0,0,1]})");
    gltf.add("nodes", R"({"children": [0], "translation": [6378137.25, 0, 0], "scale": [2, 2, 2],
                          "rotation": [0, 0.7071067811865476, 0, 0.7071067811865476]})");
    const Scene scene = gltf.load();
    // A quarter turn about +Y takes +X to -Z, and +Z to +X.
    const DMat4 expected({0, 0, -2, 0}, {0, 2, -1, 0}, {-4, 0, 0, 0}, {6378137.25, 0, -0.25, 1});
    EXPECT_TRUE(near(scene.world_from_local(scene.find("leaf")), expected, 1e-8));
}

TEST_F(Gltf, AVeryDeepHierarchyNeedsNoStack) {
    constexpr int depth = 50000;
    for (int node = 1; node < depth; ++node) gltf.add("nodes", R"({"translation": [1, 0, 0], "children": [$]})", node);
    gltf.add("nodes", R"({"mesh": $})", gltf.square());
    Scene scene = gltf.load();
    EXPECT_EQ(scene.bounds().max.x, depth);
    scene.destroy(scene.children()[0]);
    EXPECT_TRUE(scene.all<Transform>().empty());
}

TEST_F(Gltf, TheSceneIsTheChosenOneOrTheDefaultOrTheFirst) {
    gltf.set("nodes", R"([{"name": "a"}, {"name": "b"}])");
    gltf.set("scenes", R"([{"name": "day", "nodes": [0]}, {"name": "night", "nodes": [1]}])");
    const auto shown = [](Scene& scene) {
        scene.update();
        return std::string(scene.find("a") ? "a" : "") + (scene.find("b") ? "b" : "");
    };
    Scene scene = gltf.load();
    EXPECT_EQ(shown(scene), "a");
    gltf.set("scene", "1");
    scene = gltf.load();
    EXPECT_EQ(shown(scene), "b");
    const Entity root = scene.children()[0];
    scene.edit<ModelInstance>(root).scene = "day";
    EXPECT_EQ(shown(scene), "a");
    scene.edit<ModelInstance>(root).scene = "dusk";
    EXPECT_TRUE(refuses([&] { scene.update(); }, {"dusk", R"("day", "night")"}));
    scene.edit<ModelInstance>(root).scene = "1";
    EXPECT_EQ(shown(scene), "b");
}

TEST_F(Gltf, CamerasAndLightsKeepTheirMeaning) {
    gltf.add("cameras", R"({"type": "perspective", "perspective": {"yfov": 0.5235987756, "znear": 0.25}})");
    gltf.add("cameras", R"({"type": "orthographic", "orthographic": {"xmag": 9, "ymag": 3, "znear": 0, "zfar": 8}})");
    gltf.set("extensions", R"({"KHR_lights_punctual": {"lights": [{"type": "directional", "intensity": 68300},
        {"type": "spot", "color": [1, 0.5, 0], "range": 4, "spot": {"innerConeAngle": 0.1745329252}}]}})");
    for (const int i : {0, 1}) {
        gltf.add("nodes", R"({"name": "$", "camera": $, "extensions": {"KHR_lights_punctual": {"light": $}}})", i, i,
                 i);
    }
    const Scene scene = gltf.load();
    const Camera& lens = *scene.get<Camera>(scene.find("0"));
    const Camera& flat = *scene.get<Camera>(scene.find("1"));
    EXPECT_TRUE(near(Vec3(lens.fov, lens.near, lens.far), {30, 0.25, 0}));
    EXPECT_EQ(flat.projection, Projection::orthographic);
    EXPECT_EQ(flat.height, 6.0f);
    const Light& sun = *scene.get<Light>(scene.find("0"));
    const Light& spot = *scene.get<Light>(scene.find("1"));
    EXPECT_EQ(sun.kind, LightKind::sun);
    EXPECT_EQ(sun.intensity, 68300.0f);
    EXPECT_EQ(spot.kind, LightKind::spot);
    EXPECT_EQ(spot.color, Vec3(1, 0.5f, 0));
    EXPECT_TRUE(near(Vec4(spot.intensity, spot.range, spot.inner_angle, spot.outer_angle), {1, 4, 10, 45}));
}

TEST_F(Gltf, AHiddenNodeHidesThoseBelowIt) {
    const int square = gltf.square();
    gltf.add("nodes", R"({"mesh": $})", square);
    gltf.add("nodes", R"({"name": "child", "mesh": $, "translation": [9, 0, 0]})", square);
    gltf.add("nodes", R"({"children": [1], "extensions": {"KHR_node_visibility": {"visible": false}}})");
    const Scene scene = gltf.load();
    EXPECT_FALSE(scene.is_visible(scene.find("child")));
    EXPECT_TRUE(near(scene.bounds(), square_bounds));
}

TEST_F(Gltf, InstancesLieInTheirNodesSpaceAndLeaveItsChildrenAlone) {
    const int square = gltf.square();
    gltf.add("nodes", R"({"name": "child", "mesh": $})", square);
    gltf.add("nodes", R"({"name": "row", "mesh": $, "children": [0], "scale": [2, 2, 2], "extensions": {
        "EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": $, "ROTATION": $, "SCALE": $}}}})",
             square, gltf.accessor("VEC3", {0, 0, 0, 10, 0, 0}),
             gltf.accessor<std::int16_t>("VEC4", {0, 0, 0, 32767, 0, 23170, 0, 23170}, R"(, "normalized": true)"),
             gltf.accessor("VEC3", {1, 1, 1, 3, 1, 1}));
    const Scene scene = gltf.load();
    EXPECT_EQ(count_copies(scene, scene.find("row")), 2);
    EXPECT_EQ(count_copies(scene, scene.find("child")), 1);
    EXPECT_TRUE(near(scene.bounds(), {{-2, -2, -6}, {20, 2, 6}}));
}

TEST_F(Gltf, VariantsSwitchMaterials) {
    gltf.set("extensions", R"({"KHR_materials_variants": {"variants": [{"name": "red"}, {"name": "as it is"}]}})");
    gltf.add("materials", R"({"emissiveFactor": [0, 0, 1]})");
    gltf.add("materials", R"({"emissiveFactor": [1, 0, 0]})");
    gltf.square("", R"(, "material": 0,
        "extensions": {"KHR_materials_variants": {"mappings": [{"material": 1, "variants": [0]}]}})");
    Scene scene = gltf.load();
    const auto glow_in = [&](const char* variant) {
        scene.edit<ModelInstance>(scene.children()[0]).variant = variant;
        scene.update();
        return first_material(scene).emissive;
    };
    EXPECT_EQ(glow_in("red"), Vec3(1, 0, 0));
    EXPECT_EQ(glow_in("as it is"), Vec3(0, 0, 1));
    EXPECT_TRUE(refuses([&] { glow_in("green"); }, {"variant", "green"}));
    EXPECT_EQ(glow_in(""), Vec3(0, 0, 1));
}

TEST_F(Gltf, TheDefaultMaterialIsARoughWhiteMetal) {
    const Material empty = material_of("{}");
    gltf.square();
    for (const Material& material : {empty, first_material(gltf.load())}) {
        EXPECT_EQ(Vec4(material.base_color, material.alpha), Vec4(1.0f));
        EXPECT_EQ(Vec2(material.metallic, material.roughness), Vec2(1.0f));
        EXPECT_FALSE(material.double_sided);
    }
}

TEST_F(Gltf, EachLayersFactorsReachTheMaterial) {
    const Material m = material_of(R"({"alphaMode": "MASK", "alphaCutoff": 0.25, "doubleSided": true,
        "pbrMetallicRoughness": {"baseColorFactor": [0.1, 0.2, 1.00001, 0.4]}, "extensions": {
        "KHR_materials_emissive_strength": {"emissiveStrength": 50}, "KHR_materials_ior": {"ior": 2.4},
        "KHR_materials_specular": {"specularFactor": 0.3, "specularColorFactor": [4, 5, 6]},
        "KHR_materials_clearcoat": {"clearcoatFactor": 0.6, "clearcoatRoughnessFactor": 0.7},
        "KHR_materials_sheen": {"sheenColorFactor": [0.3, 0.2, 0.1], "sheenRoughnessFactor": 0.8},
        "KHR_materials_transmission": {"transmissionFactor": 0.9}, "KHR_materials_dispersion": {"dispersion": 3},
        "KHR_materials_volume": {"thicknessFactor": 2, "attenuationColor": [0, 0.5, 1], "attenuationDistance": 7},
        "KHR_materials_diffuse_transmission": {"diffuseTransmissionFactor": 0.15,
                                               "diffuseTransmissionColorFactor": [0, 1, 0]},
        "KHR_materials_iridescence": {"iridescenceFactor": 1, "iridescenceIor": 1.8, "iridescenceThicknessMaximum": 900},
        "KHR_materials_anisotropy": {"anisotropyStrength": 0.5, "anisotropyRotation": -0.1745329252}}})");
    EXPECT_EQ(m.alpha_mode, AlphaMode::mask);
    EXPECT_TRUE(m.double_sided);
    EXPECT_EQ(Vec4(m.base_color, m.alpha), Vec4(0.1f, 0.2f, 1, 0.4f));
    EXPECT_EQ(Vec3(m.alpha_cutoff, m.emissive_strength, m.ior), Vec3(0.25f, 50, 2.4f));
    EXPECT_EQ(Vec4(m.specular_color, m.specular), Vec4(4, 5, 6, 0.3f));
    EXPECT_EQ(Vec2(m.clearcoat, m.clearcoat_roughness), Vec2(0.6f, 0.7f));
    EXPECT_EQ(Vec4(m.sheen_color, m.sheen_roughness), Vec4(0.3f, 0.2f, 0.1f, 0.8f));
    EXPECT_EQ(Vec3(m.transmission, m.dispersion, m.thickness), Vec3(0.9f, 3, 2));
    EXPECT_EQ(Vec4(m.attenuation_color, m.attenuation_distance), Vec4(0, 0.5f, 1, 7));
    EXPECT_EQ(Vec4(m.diffuse_transmission_color, m.diffuse_transmission), Vec4(0, 1, 0, 0.15f));
    EXPECT_EQ(Vec4(m.iridescence, m.iridescence_ior, m.iridescence_thickness_min, m.iridescence_thickness_max),
              Vec4(1, 1.8f, 100, 900));
    EXPECT_TRUE(near(Vec2(m.anisotropy, m.anisotropy_rotation), {0.5, -10}));
}

TEST_F(Gltf, SpecularGlossinessOverridesItsFallback) {
    const Material material = material_of(R"({"pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1]},
        "extensions": {"KHR_materials_pbrSpecularGlossiness": {"glossinessFactor": 0.75}}})");
    EXPECT_TRUE(material.specular_glossiness);
    EXPECT_EQ(material.base_color, Vec3(1.0f));
    EXPECT_EQ(Vec2(material.metallic, material.roughness), Vec2(0, 0.25f));
}

TEST_F(Gltf, EachSlotHasItsOwnTransformAndTheyShareTheImage) {
    gltf.add("images", R"({"bufferView": $})", gltf.view(orange.bytes()));
    gltf.add("samplers", R"({"wrapS": 33071, "wrapT": 33648, "magFilter": 9728, "minFilter": 9985})");
    gltf.set("textures", R"([{"source": 0, "sampler": 0}, {"source": 0}])");
    const Material material = material_of(R"({"emissiveTexture": {"index": 1}, "occlusionTexture": {"index": 0,
        "extensions": {"KHR_texture_transform": {"offset": [0.5, -1], "scale": [2, 3], "texCoord": 1}}}})");
    const Asset<Image>& image = material.emissive_texture.image;
    EXPECT_EQ(image->at(0, 0), Rgba8(255, 128, 0, 255));
    EXPECT_EQ(material.emissive_texture, Texture{image});
    EXPECT_EQ(material.occlusion_texture, (Texture{image,
                                                   1,
                                                   {0.5f, -1},
                                                   {2, 3},
                                                   0,
                                                   Wrap::clamp,
                                                   Wrap::mirror,
                                                   Filter::nearest,
                                                   Filter::linear,
                                                   MipFilter::nearest}));
}

TEST_F(Gltf, AThirdUvSetTakesThePlaceOfTheSecond) {
    gltf.square_of(compose(R"({"emissiveTexture": {"index": $, "texCoord": 2}})", gltf.texture(orange.bytes())),
                   compose(R"(, "TEXCOORD_2": $)", gltf.accessor("VEC2", std::vector<float>(8, 7.0f))));
    const Scene scene = gltf.load();
    EXPECT_EQ(first_geometry(scene).uvs[first_material(scene).emissive_texture.uv_set].at(0), Vec2(7.0f));
}

TEST_F(Gltf, WebpIsPreferredAndKtx2AndDdsAreTheLastResort) {
    gltf.add("images", R"({"bufferView": $})", gltf.view(orange.bytes()));
    gltf.add("images", R"({"bufferView": $})", gltf.view(encode_webp(Image({4, 4}, Rgba8(255)))));
    gltf.add("images", R"({"bufferView": $})", gltf.view(uastc_texture(Bytes(32)).file()));
    gltf.add("images", R"({"bufferView": $})",
             gltf.view(Dds{.size = {3, 3}, .four_cc = "DXT1", .data = Bytes(8)}.file()));
    gltf.add("textures", R"({"source": 0, "extensions": {"EXT_texture_webp": {"source": 1}}})");
    gltf.add("textures", R"({"source": 0, "extensions": {"KHR_texture_basisu": {"source": 2}}})");
    gltf.add("textures", R"({"extensions": {"KHR_texture_basisu": {"source": 2}}})");
    gltf.add("textures", R"({"extensions": {"MSFT_texture_dds": {"source": 3}}})");
    const auto width_of = [&](int texture) {
        return material_of(compose(R"({"emissiveTexture": {"index": $}})", texture)).emissive_texture.image->size.width;
    };
    EXPECT_EQ(width_of(0), 4);
    EXPECT_EQ(width_of(1), 1);
    EXPECT_EQ(width_of(2), 8);
    EXPECT_EQ(width_of(3), 3);
}

}  // namespace
}  // namespace lambent::test
