#include <algorithm>
#include <random>

#include "support/checks.h"
#include "support/folder.h"
#include "support/gltf_builder.h"
#include "support/rendering.h"

namespace lambent::test {
namespace {

const Size size{48, 36};
const Viewpoint ahead = view_from({0, 0, 5}, {0, 0, 0});

Frame labels_of(Scene& scene, const Viewpoint& viewpoint = ahead, std::vector<std::string> classes = {}) {
    return renderer().render(scene, {.size = size,
                                     .viewpoint = viewpoint,
                                     .output = Output::none,
                                     .channels = {Channel::category},
                                     .labels = true,
                                     .classes = std::move(classes)});
}

std::vector<std::uint8_t> where(const Pixels<std::uint32_t>& numbers, std::uint32_t wanted) {
    std::vector<std::uint8_t> found;
    found.reserve(numbers.pixels.size());
    for (const std::uint32_t number : numbers.pixels) found.push_back(number == wanted);
    return found;
}

TEST(Labels, AnAmodalMaskIsWhatTheObjectCoversAlone) {
    std::mt19937 random(3);
    std::uniform_real_distribution<double> within(-1.0, 1.0);
    const auto draw = [&] { return DVec3(within(random), within(random), within(random)); };
    for (const Camera& camera : {Camera(), Camera{.distortion = {-0.2f, 0.05f}}, Camera{Projection::fisheye}}) {
        Scene scene = dark_scene();
        std::vector<Entity> things;
        things.reserve(6);
        for (int i = 0; i < 6; ++i) {
            things.push_back(scene.add("thing", Shape{.kind = i % 2 ? ShapeKind::torus : ShapeKind::box},
                                       Transform{draw(), DQuat(3.0 * draw())}));
        }
        const Viewpoint viewpoint = view_from({0, 0, 3}, {0, 0, 0}, camera);
        const Frame all = labels_of(scene, viewpoint);
        ASSERT_EQ(all.labels.objects.size(), things.size());
        EXPECT_TRUE(
            std::ranges::any_of(all.labels.objects, [](const ObjectLabel& one) { return one.visible_share() < 0.8; }));
        for (const ObjectLabel& label : all.labels.objects) {
            for (const Entity thing : things) scene.set(thing, Visibility{thing == label.entity});
            EXPECT_EQ(label.amodal.whole(size).pixels, where(labels_of(scene, viewpoint).channels.id, label.id));
            EXPECT_EQ(label.visible.whole(size).pixels, where(all.channels.id, label.id));
        }
    }
}

TEST(Labels, ReachThroughAStackOfWallsThatFillThePicture) {
    Scene scene = dark_scene();
    for (int i = 0; i < 40; ++i) scene.add("wall", square_of(100), upright_at({0, 0, -0.1 * i}));
    const std::vector<ObjectLabel> labels = labels_of(scene).labels.objects;
    ASSERT_EQ(labels.size(), 40u);
    for (const ObjectLabel& label : labels) {
        EXPECT_EQ(label.amodal.pixels, size.area());
        EXPECT_EQ(label.visible_share(), label.id == 1 ? 1.0 : 0.0);
    }
}

TEST(Labels, KeepTheScaleApartFromARigidPose) {
    Scene scene = dark_scene();
    const Transform pose{{0.3, -0.2, 0.1}, DQuat(DVec3(0.4, 0.9, -0.3)), {0.5, 1.5, 2.0}};
    const Entity top = scene.add("crate", Annotation{"crate"}, pose);
    scene.set_parent(scene.add("body", Shape(), Transform{{1, 0, 0}}), top);
    const Frame frame = labels_of(scene);
    ASSERT_EQ(frame.labels.objects.size(), 1u);
    const ObjectLabel& label = frame.labels.objects[0];
    EXPECT_TRUE(near(label.scale, pose.scale, 1e-9));
    EXPECT_TRUE(near(2.0 * label.box.half_size(), pose.scale, 1e-6));
    EXPECT_TRUE(near(label.box.center(), DVec3(0.5, 0, 0), 1e-6));
    for (int i = 0; i < 8; ++i) {
        const DVec3 corner = pose.matrix() * DVec4(Bounds{{0.5, -0.5, -0.5}, {1.5, 0.5, 0.5}}.corner(i), 1);
        EXPECT_TRUE(near(DVec3(label.world_from_rigid * DVec4(label.box.corner(i), 1)), corner, 1e-6));
        EXPECT_LT(distance(label.corners[i], pixel_of(corner, ahead, size)), 1e-3);
    }
}

TEST(Labels, NumberTheAnnotatedClassesByNameOrAsGiven) {
    Scene scene = dark_scene();
    scene.add("wall", square_of(100), upright_at({0, 0, -2}));
    scene.add("left", Shape(), Annotation{"mug"}, Transform{{-1, 0, 0}});
    scene.add("right", Shape(), Annotation{"bowl"}, Transform{{1, 0, 0}});
    const auto row_of = [](const Frame& frame) {
        const auto& classes = frame.channels.category;
        return std::array{classes.at(14, 18), classes.at(24, 18), classes.at(34, 18)};
    };
    EXPECT_EQ(row_of(labels_of(scene)), (std::array{2u, 0u, 1u}));
    const Warnings warnings;
    const Frame chosen = labels_of(scene, ahead, {"mug", "cat", "wall"});
    EXPECT_EQ(row_of(chosen), (std::array{1u, 3u, 0u}));
    EXPECT_EQ(chosen.labels.objects.size(), 2u);
    EXPECT_TRUE(mentions(warnings.text(), {"bowl"}));
}

TEST(Labels, TakeAModelAsOneObjectAndEachInstanceAsItsOwn) {
    GltfBuilder gltf;
    const int square = gltf.square();
    for (const int z : {0, 1}) gltf.add("nodes", R"({"mesh": $, "translation": [0, 0, $]})", square, z);
    const Folder folder;
    Scene scene = dark_scene();
    scene.add("signs", ModelInstance{load_model(folder.write("sign.glb", gltf.glb()))},
              Instances{{{.translation = {-1.5, 0, 0}}, {.translation = {1.5, 0, 0}}}});
    const std::vector<ObjectLabel> labels = labels_of(scene).labels.objects;
    ASSERT_EQ(labels.size(), 2u);
    for (const ObjectLabel& label : labels) {
        EXPECT_EQ(label.category, "sign");
        EXPECT_EQ(label.parts.size(), 2u);
        EXPECT_NEAR(label.world_from_rigid[3].x, label.id == 1 ? -1.5 : 1.5, 1e-9);
        EXPECT_NEAR(2.0 * label.box.half_size().z, 1.0, 1e-6);
    }
}

TEST(Labels, GiveJointsAsKeypoints) {
    Scene scene = dark_scene();
    const Entity figure = scene.add("figure", Annotation{"figure"});
    const std::array<DVec3, 4> places{{{-0.5, 0, 0}, {0.8, 0, 0}, {30, 0, 0}, {0, 0, 9}}};
    Skin skin;
    for (const DVec3& place : places) {
        const Entity above = skin.joints.empty() ? figure : skin.joints[0];
        skin.joints.push_back(scene.create("joint", above));
        scene.set(skin.joints.back(), Transform{place - (above == figure ? DVec3(0) : places[0])});
        skin.inverse_binds.emplace_back(Transform{-place}.matrix());
    }
    Geometry body = make_geometry({.size = {2, 1, 1}});
    body.joint_weights.assign(body.positions.size(), {0, 1.0f});
    scene.set_parent(scene.add("body", mesh_of(body), skin), figure);
    scene.add("screen", square_of(0.6f), upright_at({0.7, 0, 1}));

    const std::vector<Keypoint> keypoints = labels_of(scene).labels.objects.at(0).keypoints;
    ASSERT_EQ(keypoints.size(), 4u);
    using enum Keypoint::Sight;
    for (int i = 0; i < 4; ++i) {
        EXPECT_TRUE(near(keypoints[i].position, places[i], 1e-6));
        EXPECT_EQ(keypoints[i].parent, i == 0 ? -1 : 0);
        EXPECT_EQ(keypoints[i].sight, (std::array{visible, hidden, outside, outside}[i]));
    }
    EXPECT_LT(distance(keypoints[1].pixel, pixel_of(places[1], ahead, size)), 1e-3);

    // BOP tells its models apart by their vertices.
    const std::vector<Vec3> vertices = labels_of(scene).labels.objects.at(0).parts.at(0).geometry->positions;
    scene.set(figure, Transform{{0.1, 0.2, 0.3}, DQuat(DVec3(0.4, 0.5, 0.6))});
    EXPECT_EQ(labels_of(scene).labels.objects.at(0).parts.at(0).geometry->positions, vertices);
}

}  // namespace
}  // namespace lambent::test
