// Clips, skins and morph targets, from the file to the pose.
#include "scene/pose.h"
#include "support/checks.h"
#include "support/gltf_builder.h"
#include "support/png_writer.h"

namespace lambent::test {
namespace {

constexpr std::string_view translation = R"({"node": 0, "path": "translation"})";
constexpr std::string_view rotation = R"({"node": 0, "path": "rotation"})";

std::string pointer(std::string_view path) {
    return compose(R"({"path": "pointer", "extensions": {"KHR_animation_pointer": {"pointer": "$"}}})", path);
}

// Node 0 is named "mover", and rests at x = -1.
class Animation : public testing::Test {
protected:
    Animation() { gltf.add("nodes", R"({"name": "mover", "translation": [-1, 0, 0]})"); }

    void add_clip(std::string_view name, const std::string& channel) {
        gltf.add("animations", R"({"name": "$", $})", name, channel);
    }
    void add_slide(std::string_view name, float from, float to) {
        add_clip(name, gltf.channel(translation, "LINEAR", {0, 1}, "VEC3", {from, 0, 0, to, 0, 0}));
    }
    void add_fade(std::string_view path, std::string_view type, const std::vector<float>& ends) {
        add_clip("", gltf.channel(pointer(path), "LINEAR", {0, 1}, type, ends));
    }
    void pose(const Animator& animator) {
        if (scene.children().empty()) scene = gltf.load();
        scene.set(root(), animator);
        scene.update();
    }
    Entity root() const { return scene.children()[0]; }
    const DMat4& mover() {
        scene.update();
        return scene.world_from_local(scene.find("mover"));
    }
    double x_at(const Animator& animator) {
        pose(animator);
        return mover()[3].x;
    }

    GltfBuilder gltf;
    Scene scene;
};

TEST_F(Animation, StepsHoldAndLinesInterpolate) {
    for (const char* mode : {"STEP", "LINEAR"}) {
        add_clip(mode, gltf.channel(translation, mode, {1, 2, 4}, "VEC3", {10, 0, 0, 20, 0, 0, 0, 0, 0}));
    }
    const std::array<double, 3> samples[] = {{0, 10, 10}, {1.5, 10, 15}, {2, 20, 20}, {3.5, 20, 5}, {4, 0, 0}};
    for (const auto& [time, step, linear] : samples) {
        EXPECT_EQ(x_at({"STEP", time}), step);
        EXPECT_EQ(x_at({"LINEAR", time}), linear);
    }
}

// A Hermite spline with the values and slopes of a cubic is that cubic: here t^3, between t = 1 and t = 3.
TEST_F(Animation, ASplineReproducesACubic) {
    add_clip("", gltf.channel(translation, "CUBICSPLINE", {1, 3}, "VEC3",
                              {99, 0, 0, 1, 0, 0, 3, 0, 0, 27, 0, 0, 27, 0, 0, 99, 0, 0}));
    for (const double t : {1.0, 1.25, 2.0, 2.75, 3.0}) EXPECT_NEAR(x_at({.time = t}), t * t * t, 1e-5);
}

// The second key is a quarter turn about Z, written with the sign that points the long way round.
TEST_F(Animation, RotationsTakeTheShortArcAtAnEvenPace) {
    add_clip("", gltf.channel(rotation, "LINEAR", {0, 1}, "VEC4", {0, 0, 0, 1, 0, 0, -0.70710678f, -0.70710678f}));
    for (const double t : {0.1, 0.25, 0.8}) {
        pose({.time = t});
        EXPECT_TRUE(near(mover()[0], {std::cos(glm::radians(90 * t)), std::sin(glm::radians(90 * t)), 0, 0}));
    }
}

TEST_F(Animation, AClipLoopsOrHoldsAndLeavesTheRestPoseBehind) {
    add_slide("slide", 0, 8);
    EXPECT_EQ(x_at({.time = 1.0}), 8.0);
    EXPECT_EQ(x_at({.time = 2.25}), 2.0);
    EXPECT_EQ(x_at({.time = -0.25}), 6.0);
    EXPECT_EQ(x_at({.time = 2.25, .loop = false}), 8.0);
    pose({.speed = 0.5f});
    scene.advance(1.0);
    EXPECT_EQ(mover()[3].x, 4.0);
    scene.remove<Animator>(root());
    EXPECT_EQ(mover()[3].x, -1.0);
}

TEST_F(Animation, ClipsAreChosenByNameOrIndexOrPlayTogetherIfTheyCan) {
    add_slide("walk", 1, 1);
    add_slide("run", 2, 2);
    add_clip("grow", gltf.channel(R"({"node": 0, "path": "scale"})", "STEP", {0}, "VEC3", {3, 3, 3}));
    EXPECT_EQ(x_at({.clip = "run"}), 2.0);
    EXPECT_EQ(x_at({.clip = "2"}), -1.0);
    EXPECT_EQ(x_at({}), 1.0);
    EXPECT_EQ(mover()[0].x, 3.0);
    EXPECT_TRUE(refuses([&] { pose({.clip = "fly"}); }, {"model.glb", "fly", R"("walk", "run", "grow")"}));
}

TEST_F(Animation, ACrossFadeMixesTwoRunningClips) {
    add_slide("walk", 0, 8);
    add_slide("run", 100, 108);
    add_clip("turn", gltf.channel(rotation, "STEP", {0}, "VEC4", {0, 0, 1, 0}));
    pose({.clip = "walk", .time = 0.25});
    scene.edit<Animator>(root()).cross_fade("run", 1.0f);
    EXPECT_EQ(mover()[3].x, 2.0);
    scene.advance(0.25);
    EXPECT_EQ(mover()[3].x, 0.75 * 4 + 0.25 * 102);
    scene.advance(0.75);
    EXPECT_EQ(mover()[3].x, 108.0);
    // What only one of the two clips moves is mixed with its rest pose.
    EXPECT_EQ(x_at({.clip = "turn", .fading_clip = "run", .fading_weight = 0.5f}), 49.5);
    EXPECT_NEAR(mover()[0].x, 0.0, 1e-9);
}

TEST_F(Animation, ModelsThatShareAnAssetArePosedApart) {
    add_slide("slide", 0, 64);
    pose({});
    for (int i = 1; i < 64; ++i) scene.add("", *scene.get<ModelInstance>(root()), Animator{.time = i / 64.0});
    scene.update();
    for (int i = 0; i < 64; ++i) EXPECT_EQ(scene.world_from_local(scene.children(scene.children()[i])[0])[3].x, i);
}

TEST_F(Animation, PointersReachMaterialsLightsCamerasAndVisibility) {
    const int texture = gltf.texture(Png{.samples = {1, 2, 3, 4}}.bytes());
    gltf.add("cameras", R"({"type": "perspective", "perspective": {"yfov": 1, "znear": 1}})");
    gltf.set("extensions", R"({"KHR_lights_punctual": {"lights": [{"type": "point"}]}})");
    gltf.add("nodes", R"({"name": "all", "mesh": $, "camera": 0, "extensions": {"KHR_lights_punctual": {"light": 0}}})",
             gltf.square_of(compose(R"({"emissiveTexture": {"index": $}})", texture)));
    add_fade("/nodes/0/translation", "VEC3", {0, 0, 0, 4, 0, 0});
    add_fade("/materials/0/pbrMetallicRoughness/baseColorFactor", "VEC4", {0, 0, 0, 0, 1, 0.5f, 0, 1});
    add_fade("/materials/0/emissiveTexture/extensions/KHR_texture_transform/offset", "VEC2", {0, 0, 2, 4});
    add_fade("/extensions/KHR_lights_punctual/lights/0/intensity", "SCALAR", {100, 200});
    add_fade("/cameras/0/perspective/yfov", "SCALAR", {glm::radians(20.0f), glm::radians(40.0f)});
    add_clip("", gltf.channel(pointer("/nodes/1/extensions/KHR_node_visibility/visible"), "STEP", {0, 0.5f, 1},
                              "SCALAR", {1, 0, 1}));
    add_fade("/extras/mood", "SCALAR", {0, 1});

    const Warnings warnings;
    EXPECT_EQ(x_at({.time = 0.5}), 2.0);
    const Entity all = scene.find("all");
    EXPECT_EQ(Vec4(first_material(scene).base_color, first_material(scene).alpha), Vec4(0.5f, 0.25f, 0, 0.5f));
    EXPECT_EQ(first_material(scene).emissive_texture.offset, Vec2(1, 2));
    EXPECT_EQ(scene.get<Light>(all)->intensity, 150.0f);
    EXPECT_NEAR(scene.get<Camera>(all)->fov, 30.0f, 1e-4f);
    EXPECT_FALSE(scene.is_visible(all));
    EXPECT_TRUE(mentions(warnings.text(), {"/extras/mood"}));

    scene.remove<Animator>(root());
    scene.update();
    EXPECT_TRUE(scene.is_visible(all));
    EXPECT_EQ(first_material(scene).base_color, Vec3(1.0f));
}

TEST_F(Animation, ASplineThatOvershootsStaysInItsFieldsRange) {
    gltf.add("nodes", R"({"mesh": $})", gltf.square_of("{}"));
    add_clip("", gltf.channel(pointer("/materials/0/pbrMetallicRoughness/metallicFactor"), "CUBICSPLINE", {0, 1},
                              "SCALAR", {0, 0.5f, 9, -9, 0.5f, 0}));
    pose({.time = 0.5});
    EXPECT_EQ(first_material(scene).metallic, 1.0f);
}

TEST_F(Animation, InconsistentKeysAreRefused) {
    const auto refused = [&](const std::vector<float>& times, std::size_t numbers, std::string_view cause) {
        GltfBuilder copy = gltf;
        copy.add("animations", "{$}", copy.channel(rotation, "LINEAR", times, "VEC3", std::vector<float>(numbers)));
        return refuses([&] { copy.load(); }, {"animations[0]", cause});
    };
    EXPECT_TRUE(refused({1, 0}, 6, "out of order"));
    EXPECT_TRUE(refused({0, 1}, 9, "do not match"));
    EXPECT_TRUE(refused({0, 1}, 6, "3 numbers"));
}

TEST_F(Animation, MorphWeightsComeFromTheNodeAndThenTheClip) {
    const auto lift = [&](float x, float z) { return gltf.accessor("VEC3", {x, 0, z, x, 0, z, x, 0, z, x, 0, z}); };
    gltf.add("nodes", R"({"mesh": $, "weights": [1, 0]})",
             gltf.square("", compose(R"(, "targets": [{"POSITION": $}, {"POSITION": $}])", lift(2, 0), lift(0, 4))));
    add_clip("", gltf.channel(R"({"node": 1, "path": "weights"})", "LINEAR", {0, 1}, "SCALAR", {0, 0, -1, 1}));
    EXPECT_TRUE(near(gltf.load().bounds(), {{1, -1, 0}, {3, 1, 0}}));
    pose({.time = 0.5});
    EXPECT_TRUE(near(scene.bounds(), {{-2, -1, 2}, {0, 1, 2}}));
}

// A square whose every vertex has these joints and weights, four to a set.
int add_skinned_square(GltfBuilder& gltf, const std::vector<std::uint16_t>& joints, const std::vector<float>& weights) {
    std::string attributes;
    for (std::size_t set = 0; set < joints.size() / 4; ++set) {
        const auto for_each_vertex = [&]<class T>(const std::vector<T>& values) {
            std::vector<T> repeated(16);
            for (std::size_t i = 0; i < 16; ++i) repeated[i] = values[4 * set + i % 4];
            return gltf.accessor("VEC4", repeated);
        };
        attributes +=
            compose(R"(, "JOINTS_$": $, "WEIGHTS_$": $)", set, for_each_vertex(joints), set, for_each_vertex(weights));
    }
    return gltf.square(attributes);
}

// Where linear blend skinning puts the first vertex of the first mesh.
DVec3 skinned_corner(const Scene& scene) {
    const MeshPose& pose = pose_of(scene, scene.all<Mesh>().at(0));
    const Geometry& geometry = first_geometry(scene);
    Vec4 sum(0.0f);
    for (const JointWeight& of : std::span(geometry.joint_weights).first(geometry.joint_weights.size() / 4)) {
        sum += of.weight * (pose.part_from_bind.at(of.joint) * Vec4(geometry.positions[0], 1.0f));
    }
    return pose.parts[0].world_from_part * DVec4(sum);
}

TEST_F(Animation, ASkinHasAnyNumberOfJointsAndWeightSets) {
    std::string joints = "0";
    for (int y = 1; y < 300; ++y) joints += compose(",$", gltf.add("nodes", R"({"translation": [0, $, 0]})", y));
    gltf.add("skins", R"({"joints": [$]})", joints);
    gltf.add("nodes", R"({"mesh": $, "skin": 0})",
             add_skinned_square(gltf, {8, 9999, 0, 0, 296, 0, 0, 0}, {0.75f, 0, 0, 0, 0.25f, 0, 0, 0}));
    EXPECT_TRUE(near(skinned_corner(gltf.load()), {-1, -1 + 0.75 * 8 + 0.25 * 296, 0}));
}

TEST_F(Animation, OnlyJointsPlaceASkinnedMeshEvenFarOutAndOutsideTheScene) {
    constexpr double far = 1e8;
    gltf.add("nodes", R"({"children": [0], "translation": [0, 0, $]})", far + 0.25);
    gltf.add("skins", R"({"joints": [0], "inverseBindMatrices": $})",
             gltf.accessor("MAT4", {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -5, 0, 1}));
    gltf.add("nodes", R"({"mesh": $, "skin": 0, "translation": [50, 50, 50]})",
             add_skinned_square(gltf, {0, 0, 0, 0}, {1, 0, 0, 0}));
    gltf.add("scenes", R"({"nodes": [2]})");
    add_slide("slide", 0, 8);
    for (const double time : {0.0, 0.5}) {
        pose({.time = time});
        const DVec3 corner(8 * time - 1, -6, far + 0.25);
        EXPECT_TRUE(near(skinned_corner(scene), corner));
        EXPECT_TRUE(near(scene.bounds(), {corner, corner + DVec3(2, 2, 0)}));
    }
}

TEST_F(Animation, AJointPastTheEndIsRefused) {
    gltf.add("skins", R"({"joints": [0]})");
    gltf.add("nodes", R"({"mesh": $, "skin": 0})", add_skinned_square(gltf, {3, 0, 0, 0}, {1, 0, 0, 0}));
    EXPECT_TRUE(refuses([&] { gltf.load(); }, {"model.glb", "joint index 3"}));
}

}  // namespace
}  // namespace lambent::test
