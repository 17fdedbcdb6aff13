#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>
#include <random>

#include "support/checks.h"
#include "support/fbx_builder.h"
#include "support/png_writer.h"
#include "support/specimens.h"

namespace lambent::test {
namespace {

// Each test runs on text, on binary, and on big-endian binary with wide headers and compressed arrays.
class Fbx : public testing::TestWithParam<int> {
protected:
    Bytes bytes() const { return GetParam() == 0 ? fbx.text() : fbx.binary(GetParam(), GetParam() >= 7500); }
    Scene open() const {
        Scene scene = load_scene(folder.write("a.fbx", bytes()));
        scene.update();
        return scene;
    }
    testing::AssertionResult is_refused(std::initializer_list<std::string_view> words) const {
        return refuses([&] { open(); }, words);
    }

    FbxBuilder fbx;
    Folder folder;
};

INSTANTIATE_TEST_SUITE_P(Encodings, Fbx, testing::Values(0, 7400, 7700));

Scene& at(Scene& scene, double time) {
    scene.set(scene.children()[0], Animator{.time = time});
    scene.update();
    return scene;
}

DMat4 world_of(const Scene& scene, std::string_view name) {
    return scene.world_from_local(scene.find(name));
}

DMat4 moved(const DVec3& by) {
    return translate(DMat4(1.0), by);
}

DMat4 scaled(const DVec3& by) {
    return scale(DMat4(1.0), by);
}

DMat4 turned(const DVec3& degrees, std::string_view order = "xyz") {
    DMat4 matrix(1.0);
    for (const char letter : order)
        matrix = rotate(DMat4(1.0), glm::radians(degrees[letter - 'x']), DMat3(1.0)[letter - 'x']) * matrix;
    return matrix;
}

std::vector<FbxRecord::Value> xyz(const DVec3& v) {
    return {v.x, v.y, v.z};
}

TEST_P(Fbx, UnitsAndAxesBecomeMetresWithYUp) {
    fbx.settings = {{"UnitScaleFactor", {2.54}}, {"UpAxis", {2}}, {"FrontAxis", {1}}, {"FrontAxisSign", {-1}}};
    fbx.square(fbx.node("card", {{"Lcl Translation", {0, 0, 100}}}));
    EXPECT_TRUE(near(open().bounds(), Bounds{{0, 2.54, -0.0254}, {0.0254, 2.54, 0}}));
}

// The chain is that of the SDK's manual, under "Computing Transformation Matrices".
TEST_P(Fbx, RandomNodesFollowTheTransformChain) {
    constexpr std::string_view orders[] = {"xyz", "xzy", "yzx", "yxz", "zxy", "zyx"};
    std::mt19937 random(7);
    std::vector<DMat4> expected;
    for (int i = 0; i < 60; ++i) {
        FbxProperties properties{{"RotationActive", {1}}, {"RotationOrder", {i % 6}}};
        const auto any = [&](const std::string& name, double reach) {
            std::uniform_real_distribution<double> number(-reach, reach);
            const DVec3 value{number(random), number(random), number(random)};
            properties[name] = xyz(value);
            return value;
        };
        const DMat4 rotation_pivot = moved(any("RotationPivot", 2));
        const DMat4 scaling_pivot = moved(any("ScalingPivot", 2));
        DMat4 chain = moved(any("Lcl Translation", 5));
        chain *= moved(any("RotationOffset", 2)) * rotation_pivot;
        chain *= turned(any("PreRotation", 180));
        chain *= turned(any("Lcl Rotation", 360), orders[i % 6]);
        chain *= inverse(turned(any("PostRotation", 180))) * inverse(rotation_pivot);
        chain *= moved(any("ScalingOffset", 2)) * scaling_pivot;
        chain *= scaled(any("Lcl Scaling", 3)) * inverse(scaling_pivot);
        expected.push_back(chain);
        fbx.node(compose("n$", i), properties);
    }
    const Scene scene = open();
    for (int i = 0; i < 60; ++i) EXPECT_TRUE(near(world_of(scene, compose("n$", i)), expected[i])) << i;
}

TEST_P(Fbx, InheritTypesPlaceTheParentsScale) {
    const auto parent = fbx.node("parent", {{"Lcl Rotation", {0, 30, 0}}, {"Lcl Scaling", {2, 3, 4}}});
    fbx.animate(parent, "Lcl Scaling", {{0, 4}, {2, 6}});
    for (const int type : {0, 1, 2}) {
        fbx.node(compose("type$", type),
                 {{"InheritType", {type}},
                  {"Lcl Translation", {1, 1, 0}},
                  {"Lcl Rotation", {0, 0, 40}},
                  {"Lcl Scaling", {1, 5, 1}}},
                 parent);
    }
    Scene scene = open();
    for (const double time : {0.0, 1.3}) {
        const DMat4 big = scaled({2 + time, 3, 4});
        const DMat4 place = turned({0, 30, 0}) * moved({2 + time, 3, 0});
        const DMat4 turn = turned({0, 0, 40});
        const DMat4 own = scaled({1, 5, 1});
        EXPECT_TRUE(near(world_of(at(scene, time), "type0"), place * turn * big * own, 0.02));
        EXPECT_TRUE(near(world_of(scene, "type1"), place * big * turn * own, 1e-4));
        EXPECT_TRUE(near(world_of(scene, "type2"), place * turn * own, 0.01));
    }
}

TEST_P(Fbx, AGeometricTransformMovesTheMeshAndNotTheChildren) {
    const auto parent = fbx.node("parent", {{"GeometricTranslation", {0, 0, 5}}, {"GeometricScaling", {2, 2, 2}}});
    fbx.connect(fbx.square(parent), fbx.node("child", {{"GeometricTranslation", {-3, 0, 0}}}, parent));
    const Scene scene = open();
    EXPECT_TRUE(near(scene.bounds(), Bounds{{-3, 0, 0}, {2, 2, 5}}));
    const std::vector<Entity> meshes = scene.all<Mesh>();
    ASSERT_EQ(meshes.size(), 2);
    EXPECT_EQ(scene.get<Mesh>(meshes[0])->parts, scene.get<Mesh>(meshes[1])->parts) << "instances share geometry";
}

TEST_P(Fbx, HiddenNodesAndCoarseLevelsAreNotShown) {
    const auto hidden = fbx.node("hidden", {{"Visibility", {0}}});
    fbx.square(hidden);
    fbx.square(fbx.node("heir", {}, hidden));
    fbx.square(fbx.node("rebel", {{"Visibility Inheritance", {0}}}, hidden));
    const auto group = fbx.add("Model", "group", "LodGroup");
    fbx.square(fbx.node("fine", {{"Visibility", {0}}}, group));
    fbx.square(fbx.node("coarse", {}, group));
    const auto blinker = fbx.node("blinker");
    fbx.square(blinker);
    fbx.animate(blinker, "Visibility", {{0, 1}, {1, 0}, FbxKeys::step});

    Scene scene = open();
    const auto shown = [&] {
        std::vector<std::string> names;
        for (const Entity entity : scene.all<Mesh>()) {
            if (scene.is_visible(entity)) names.emplace_back(scene.name(entity));
        }
        std::ranges::sort(names);
        return names;
    };
    at(scene, 0.99);
    EXPECT_EQ(shown(), (std::vector<std::string>{"blinker", "fine", "rebel"}));
    at(scene, 1.0);
    EXPECT_EQ(shown(), (std::vector<std::string>{"fine", "rebel"}));
}

TEST_P(Fbx, AChainOfTenThousandNodesLoads) {
    FbxBuilder::Id last = 0;
    for (int i = 0; i < 10'000; ++i)
        last = fbx.node("link", {{"Lcl Translation", {1, 0, 0}}, {"InheritType", {0}}}, last);
    fbx.square(last);
    EXPECT_NEAR(open().bounds().min.x, 10'000, 1e-6);
}

TEST_P(Fbx, SmoothingGroupsShareNormalsAcrossTheirEdges) {
    // A roof, whose ridge is from point 1 to point 2.
    const Reals roof{-1, 0, 0, 0, 0, 1, 0, 1, 1, 1, 0, 0};
    for (const int second_groups : {3, 2}) {
        fbx = {};
        fbx.mesh(fbx.node("roof"), roof, {0, 1, ~2, 1, 3, ~2},
                 {fbx_layer("LayerElementSmoothing", "ByPolygon", {"Smoothing", {Integers{1, second_groups}}})});
        const Scene scene = open();
        const Geometry& geometry = first_geometry(scene);
        const bool is_smooth = second_groups == 3;
        EXPECT_EQ(geometry.positions.size(), is_smooth ? 4 : 6);
        EXPECT_TRUE(
            near(geometry.normals[geometry.indices[1]], is_smooth ? DVec3(0, 0, 1) : normalize(DVec3(-1, 0, 1))));
    }
}

TEST_P(Fbx, ConcavePolygonsKeepTheirAreaAndTheirMaterials) {
    const auto node = fbx.node("dart");
    fbx.mesh(node, {0, 0, 0, 2, 1, 0, 4, 0, 0, 2, 3, 0}, {0, 1, 2, ~3, 0, 2, ~1},
             {fbx_layer("LayerElementMaterial", "ByPolygon", {"Materials", {Integers{0, 1}}})});
    fbx.material(node, {{"DiffuseColor", {1, 0, 0}}, {"DiffuseFactor", {0.5}}});
    fbx.material(node, {{"DiffuseColor", {0, 1, 0}}});
    const Scene scene = open();
    const Geometry& dart = first_geometry(scene);
    float area = 0.0f;
    for (std::size_t i = 0; i < dart.indices.size(); i += 3) {
        const auto corner = [&](int k) { return dart.positions[dart.indices[i + k]]; };
        area += 0.5f * length(cross(corner(1) - corner(0), corner(2) - corner(0)));
    }
    EXPECT_FLOAT_EQ(area, 4.0f);
    EXPECT_EQ(first_material(scene, 0).base_color, Vec3(0.5f, 0, 0));
    EXPECT_EQ(first_material(scene, 1).base_color, Vec3(0, 1, 0));
}

TEST_P(Fbx, AnEmbeddedTextureFindsItsUvSetByName) {
    std::vector<FbxRecord> sets;
    for (const double u : {1, 2, 3})
        sets.push_back(fbx_layer("LayerElementUV", "AllSame", {"UV", {Reals{u, 0.25}}}, compose("map$", u)));
    const auto node = fbx.node("card");
    fbx.square(node, sets);
    const auto texture =
        fbx.texture(fbx.material(node, {}), "DiffuseColor", "gone.png", {{"UVSet", {"map3"}}, {"WrapModeU", {1}}});
    const Bytes png = Png{.samples = {10, 20, 30, 255}}.bytes();
    fbx.connect(fbx.add("Video", "", "Clip", {}, {{"RelativeFilename", {"gone.png"}}, {"Content", {png}}}), texture);

    const Scene scene = open();
    const Texture& map = first_material(scene).base_color_texture;
    ASSERT_TRUE(map.image);
    EXPECT_EQ(map.image->pixels[0], Rgba8(10, 20, 30, 255));
    EXPECT_EQ(map.wrap_u, Wrap::clamp);
    EXPECT_EQ(first_geometry(scene).uvs[map.uv_set][0], Vec2(3.0f, 0.75f));
}

TEST_P(Fbx, EachProgramsMaterialsMeanTheSame) {
    const auto material_of = [&](const std::string& creator, const FbxProperties& properties) {
        fbx = {};
        fbx.creator = creator;
        const auto node = fbx.node("card");
        fbx.square(node);
        fbx.material(node, properties);
        return Material(first_material(open()));
    };
    for (const Material& material :
         {material_of("Blender", {{"DiffuseColor", {1, 0.5, 0}}, {"Shininess", {49}}, {"ReflectionFactor", {0.75}}}),
          material_of("Maya", {{"Maya|baseColor", {2, 1, 0}},
                               {"Maya|base", {0.5}},
                               {"Maya|specularRoughness", {0.3}},
                               {"Maya|metalness", {0.75}}}),
          material_of("Max", {{"3dsMax|Parameters|base_color", {1, 0.5, 0, 1}},
                              {"3dsMax|Parameters|roughness", {0.7}},
                              {"3dsMax|Parameters|roughness_inv", {1}},
                              {"3dsMax|Parameters|metalness", {0.75}}})}) {
        EXPECT_EQ(material.base_color, Vec3(1.0f, 0.5f, 0.0f));
        EXPECT_NEAR(material.roughness, 0.3f, 1e-6f);
        EXPECT_EQ(material.metallic, 0.75f);
    }
    EXPECT_EQ(material_of("Maya", {{"TransparentColor", {0.25, 0.25, 0.25}}, {"TransparencyFactor", {1}}}).alpha,
              0.75f);
    EXPECT_EQ(material_of("Max", {{"TransparentColor", {1, 1, 1}}, {"TransparencyFactor", {0.25}}}).alpha, 0.75f);
    EXPECT_EQ(material_of("Maya", {{"EmissiveColor", {1, 0, 1}}, {"EmissiveFactor", {3}}}).emissive, Vec3(3, 0, 3));
}

TEST_P(Fbx, CamerasAndLightsFaceAsTheyDid) {
    const auto camera =
        fbx.add("NodeAttribute", "", "Camera", {{"ApertureMode", {3}}, {"FocalLength", {12.7}}, {"FilmHeight", {1}}});
    fbx.connect(camera, fbx.node("free"));
    const auto aimed = fbx.node("aimed");
    fbx.connect(camera, aimed);
    fbx.connect(fbx.node("target", {{"Lcl Translation", {0, 3, 4}}}), aimed, "LookAtProperty");
    fbx.connect(fbx.add("NodeAttribute", "", "Light", {{"LightType", {2}}, {"OuterAngle", {60}}}), fbx.node("spot"));

    const Scene scene = open();
    const auto forward = [&](std::string_view name) { return -DVec3(world_of(scene, name)[2]); };
    EXPECT_TRUE(near(forward("free"), DVec3(1, 0, 0)));
    EXPECT_TRUE(near(forward("aimed"), DVec3(0, 0.6, 0.8)));
    EXPECT_TRUE(near(forward("spot"), DVec3(0, -1, 0)));
    EXPECT_NEAR(scene.get<Camera>(scene.find("free"))->fov, 90.0f, 1e-4f);
    EXPECT_EQ(scene.get<Light>(scene.find("spot"))->outer_angle, 30.0f);
}

TEST_P(Fbx, BlendersStartupLampIsNotMeant) {
    fbx.creator = "Blender (stable FBX IO) - 3.6.0 - 5.4.0";
    const auto light = fbx.add("NodeAttribute", "", "Light");
    fbx.connect(light, fbx.node("unmoved", {{"Lcl Translation", {4.076245, 5.903862, -1.005454}}}));
    fbx.connect(light, fbx.node("placed", {{"Lcl Translation", {4, 6, -1}}}));
    const Scene scene = open();
    EXPECT_EQ(scene.all<Light>(), std::vector{scene.find("placed")});
}

TEST_P(Fbx, SkinsFollowTheirOwnBonesAndLeaveOtherVerticesWithTheMesh) {
    const auto node = fbx.node("card", {{"Lcl Translation", {0, 0, 1}}});
    const auto skin = fbx.skin(fbx.square(node));
    fbx.cluster(skin, fbx.node("bone", {{"Lcl Translation", {5, 0, 0}}}), {1}, {0.5}, moved({-2, 0, 0}));
    fbx.cluster(skin, fbx.node("bone", {{"Lcl Translation", {0, 7, 0}}}), {2}, {1});
    EXPECT_TRUE(near(open().bounds(), Bounds{{0, 0, 0}, {4, 8, 1}}));
}

TEST_P(Fbx, DualQuaternionsTurnAVertexHalfWay) {
    const auto skin = fbx.skin(fbx.square(fbx.node("card")), "DualQuaternion");
    fbx.cluster(skin, fbx.node("still"), {0, 1, 2, 3}, Reals(4, 0.5));
    fbx.cluster(skin, fbx.node("turned", {{"Lcl Rotation", {120, 0, 0}}}), {0, 1, 2, 3}, Reals(4, 0.5));
    EXPECT_TRUE(near(open().bounds(), Bounds{{0, 0, 0}, {1, 0.5, std::sqrt(0.75)}}));
}

TEST_P(Fbx, BlendShapesPassThroughTheirInBetweens) {
    const auto channel = fbx.blend_channel(fbx.square(fbx.node("card")), 20, {{40, {0, 0, 2}}, {100, {6, 0, 0}}});
    fbx.animate(channel, "DeformPercent", {{0, 1}, {0, 100}});
    Scene scene = open();
    EXPECT_TRUE(near(scene.bounds().min, DVec3(0, 0, 1)));
    EXPECT_TRUE(near(at(scene, 0.4).bounds().min, DVec3(0, 0, 2), 0.02));
    EXPECT_TRUE(near(at(scene, 0.7).bounds().min, DVec3(3, 0, 1), 0.01));
}

TEST_P(Fbx, KeysInterpolateAndExtrapolate) {
    struct Case {
        FbxKeys keys;
        double time;
        double expected;
    };
    const Reals times{0, 1};
    const Reals values{0, 8};
    const Case cases[] = {
        {{times, values, FbxKeys::step}, 0.999, 0},
        {{times, values, FbxKeys::step}, 1, 8},
        {{times, values, FbxKeys::step_next}, 0.001, 8},
        {{times, values}, 0.25, 2},
        {{times, values, FbxKeys::cubic}, 0.25, 1.25},                       // 8 (3 t^2 - 2 t^3)
        {{times, values, FbxKeys::cubic, {0, 24}}, 0.5, 1},                  // 8 t^3
        {{times, values, FbxKeys::weighted, {0, 0}, {0.9f, 0.1f}}, 0.8, 4},  // the middle of its Bezier curve
        {{{0, 1, 2}, {0, 8, 8}, FbxKeys::automatic}, 1.5, 8},                // it does not overshoot
        {{.seconds = times, .values = values}, 2.25, 8},
        {{.seconds = times, .values = values, .after = 'K'}, 2.25, 18},
        {{.seconds = times, .values = values, .after = 'R'}, 2.25, 2},
        {{.seconds = times, .values = values, .after = 'M'}, 1.25, 6},
        {{.seconds = {0, 0.5, 1}, .values = {0, 8, 1}, .after = 'A'}, 2.25, 6}};
    for (std::size_t i = 0; i < std::size(cases); ++i)
        fbx.animate(fbx.node(compose("n$", i)), "Lcl Translation", cases[i].keys);
    Scene scene = open();
    for (std::size_t i = 0; i < std::size(cases); ++i)
        EXPECT_NEAR(world_of(at(scene, cases[i].time), compose("n$", i))[3].x, cases[i].expected, 0.005) << i;
}

TEST_P(Fbx, WholeTurnsBetweenTwoKeysGoAboutThePivot) {
    fbx.animate(fbx.node("wheel", {{"RotationPivot", {0, 1, 0}}}), "Lcl Rotation", {{0, 4}, {0, 1440}});
    Scene scene = open();
    for (const double time : {0.25, 1.4, 3.9}) {
        const DMat4 expected = moved({0, 1, 0}) * turned({360 * time, 0, 0}) * moved({0, -1, 0});
        EXPECT_TRUE(near(world_of(at(scene, time), "wheel"), expected, 1e-3));
    }
}

TEST_P(Fbx, LayersAddAndMixByTheirWeights) {
    const auto node = fbx.node("node");
    fbx.animate(node, "Lcl Translation", {{0}, {2}});
    fbx.animate(node, "Lcl Rotation", {{0}, {50}});
    fbx.layer({{"Weight", {50}}});
    fbx.animate(node, "Lcl Translation", {{0}, {8}});
    fbx.animate(node, "Lcl Rotation", {.seconds = {0}, .values = {60}, .component = "d|Z"});
    fbx.layer({{"Weight", {25}}, {"BlendMode", {2}}});
    fbx.animate(node, "Lcl Translation", {{0}, {10}});
    fbx.layer({{"Mute", {1}}});
    fbx.animate(node, "Lcl Translation", {{0}, {100}});
    Scene scene = open();
    EXPECT_TRUE(near(world_of(at(scene, 1), "node"), moved({7, 0, 0}) * turned({50, 0, 0}) * turned({0, 0, 30})));
}

TEST_P(Fbx, WhatIsNotReadIsNamed) {
    const Warnings warnings;
    fbx.square(fbx.node("card"));
    open();
    EXPECT_EQ(warnings.text(), "");
    fbx.connect(fbx.add("Geometry", "", "NurbsSurface"), fbx.node("ball"));
    open();
    EXPECT_TRUE(mentions(warnings.text(), {"a.fbx", "NURBS surfaces"}));
}

TEST_P(Fbx, InconsistentFilesAreRefusedWithTheirCause) {
    fbx.mesh(fbx.node("card"), {0, 0, 0}, {0, 0, ~1});
    EXPECT_TRUE(is_refused({"card", "index 1", "1 vertices"}));
    fbx = {};
    const auto first = fbx.add("Model", "first", "Null");
    fbx.connect(first, fbx.node("second", {}, first));
    EXPECT_TRUE(is_refused({"cycle"}));
    fbx = {};
    fbx.animate(fbx.node("node"), "Lcl Translation", {{0, 1}, {0}});
    EXPECT_TRUE(is_refused({"2 key times", "1 values"}));
    fbx = {};
    fbx.animate(fbx.node("node"), "Lcl Translation", {.seconds = {0, 1e-9}, .values = {0, 1}, .after = 'R'});
    EXPECT_TRUE(is_refused({"limit"}));
}

TEST_P(Fbx, AFileCutAnywhereIsCalledTruncated) {
    fbx.square(fbx.node("card"));
    const Bytes whole = bytes();
    // In text, a Connections record that has not yet opened is an empty one.
    const std::size_t unopened = GetParam() == 0 ? as_text(whole).find("Connections:") + 12 : SIZE_MAX - 8;
    for (std::size_t size = 8; size + 1 < whole.size(); size += 3) {
        if (size >= unopened && size < unopened + 3) continue;
        EXPECT_TRUE(refuses([&] { load_scene(folder.write("a.fbx", as_text(whole).substr(0, size))); }, {"truncated"}))
            << size;
    }
}

TEST_P(Fbx, AnArrayCannotClaimMoreThanItHolds) {
    fbx.square(fbx.node("card"));
    std::string file(as_text(bytes()));
    if (GetParam() == 0) {
        file.replace(file.find("*12"), 3, "*2000000000");
    } else {
        file.replace(file.find("Verticesd") + 9, 4, "xxxx");
    }
    EXPECT_TRUE(refuses([&] { load_scene(folder.write("a.fbx", file)); }, {"Vertices", "claims"}));
}

TEST(OldFbx, Version6KeepsMeshesShapesAndKeysInItsModels) {
    const Folder folder;
    folder.write("t.png", Png{.samples = {1, 2, 3, 255}}.bytes());
    Scene scene = load_scene(folder.write("a.fbx", fbx_files()[3]));
    EXPECT_TRUE(first_material(scene).base_color_texture.image);
    scene.update();
    EXPECT_NEAR(scene.bounds().max.z, 0.005, 1e-6);
    EXPECT_NEAR(at(scene, 0.25).bounds().max.z, 0.0025, 1e-5);
    EXPECT_NEAR(at(scene, 0.6).bounds().max.z, 0.01, 1e-6);
}

TEST(OldFbx, Version5KeepsMaterialsLinksAndChildrenInItsModels) {
    const Folder folder;
    Scene scene = load_scene(folder.write("a.fbx", fbx_files()[4]));
    scene.update();
    EXPECT_EQ(first_material(scene).base_color, Vec3(1, 0, 0));
    EXPECT_TRUE(near(world_of(scene, "b")[3], DVec4(0.02, 0, 0, 1)));
    EXPECT_NE(scene.get<Skin>(scene.find("a")), nullptr);
}

}  // namespace
}  // namespace lambent::test
