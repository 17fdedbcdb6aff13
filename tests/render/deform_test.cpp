// A skinned or morphed mesh must look, and cast its shadow, as a rigid mesh that glTF's formulas have posed.
#include <gtest/gtest.h>

#include "support/pictures.h"
#include "support/rendering.h"

namespace lambent::test {
namespace {

constexpr Size size{96, 96};
constexpr std::uint32_t joint_count = 6;  // more than one of glTF's sets of four

struct Pose {
    std::vector<Transform> joints;
    std::vector<float> morph_weights;
};

// An upright spindle from 0 to 2 m, with joints along it, and targets that widen it and lean it.
Geometry spindle(bool skinned, bool morphed) {
    Geometry geometry = make_geometry({.kind = ShapeKind::sphere, .radius = 1.0f, .segments = 24});
    const Vec3 radii(0.3f, 1.0f, 0.3f);
    if (morphed) geometry.morph_targets.resize(2);
    for (std::size_t i = 0; i < geometry.positions.size(); ++i) {
        const Vec3 unit = geometry.positions[i];
        const Vec3 position = geometry.positions[i] = radii * unit + Vec3(0, 1, 0);
        geometry.normals[i] = normalize(unit / radii);
        if (morphed) {
            geometry.morph_targets[0].positions.emplace_back(position.x, 0.0f, 0.0f);
            geometry.morph_targets[0].normals.push_back(normalize(unit / (radii * Vec3(2, 1, 1))) -
                                                        geometry.normals[i]);
            geometry.morph_targets[1].positions.emplace_back(0.4f * position.y * position.y, 0.0f, 0.0f);
        }
        // The Bernstein polynomials of the height, which sum to 1.
        const float t = 0.5f * position.y;
        for (std::uint32_t joint = 0; skinned && joint < joint_count; ++joint) {
            constexpr float binomials[joint_count] = {1, 5, 10, 10, 5, 1};
            geometry.joint_weights.emplace_back(joint,
                                                binomials[joint] * std::pow(t, joint) * std::pow(1.0f - t, 5 - joint));
        }
    }
    return geometry;
}

Mat4 inverse_bind(std::uint32_t joint) {
    return translate(Mat4(1.0f), {0.0f, -0.4f * static_cast<float>(joint), 0.0f});
}

// Morph targets first, then the weighted sum of the joints' matrices.
Geometry posed_by_hand(const Geometry& rest, const Pose& pose) {
    Geometry rigid{.indices = rest.indices,
                   .positions = rest.positions,
                   .normals = rest.normals,
                   .tangents = rest.tangents,
                   .uvs = {rest.uvs[0]}};
    for (std::size_t i = 0; i < rigid.positions.size(); ++i) {
        for (std::size_t index = 0; index < rest.morph_targets.size(); ++index) {
            const MorphTarget& target = rest.morph_targets[index];
            rigid.positions[i] += pose.morph_weights[index] * target.positions[i];
            if (!target.normals.empty()) rigid.normals[i] += pose.morph_weights[index] * target.normals[i];
        }
        Mat4 skin(rest.joint_weights.empty() ? 1.0f : 0.0f);
        for (std::uint32_t joint = 0; joint < joint_count && !rest.joint_weights.empty(); ++joint) {
            skin += rest.joint_weights[i * joint_count + joint].weight * Mat4(pose.joints[joint].matrix()) *
                    inverse_bind(joint);
        }
        rigid.positions[i] = skin * Vec4(rigid.positions[i], 1.0f);
        rigid.normals[i] = normalize(transpose(inverse(Mat3(skin))) * rigid.normals[i]);
        rigid.tangents[i] = Vec4(normalize(Mat3(skin) * Vec3(rigid.tangents[i])), rigid.tangents[i].w);
    }
    return rigid;
}

// It curls, twists and flattens, and walks out of the bounds that it has at rest.
Pose pose_at(double time) {
    Pose pose{.morph_weights = {static_cast<float>(time), static_cast<float>(0.6 - time)}};
    for (std::uint32_t joint = 0; joint < joint_count; ++joint) {
        const double angle = 0.25 * time * joint;
        pose.joints.push_back({{1.2 * time - 0.3 * joint * std::sin(angle / 2), 0.4 * joint * std::cos(angle / 2), 0.0},
                               DQuat(DVec3(0.0, angle, angle)),
                               {1.0 + 0.5 * time, 1.0, 1.0 - 0.4 * time}});
    }
    return pose;
}

// The normal map makes the tangents show.
Scene stage_for(const Geometry& geometry) {
    Scene scene = dark_scene();
    scene.settings.ambient = Vec3(0.1f);
    scene.settings.geometry.lod = false;
    scene.add("sun", shining_along({0.5, -1.0, -0.8}), Light{.intensity = 2.5f});
    // The pillar gives every pose the same bounds, and so the same cascades.
    scene.add("ground", Shape{.kind = ShapeKind::plane, .size = Vec3(8.0f)});
    scene.add("pillar", Transform{.translation = {-3, 1, -3}}, Shape{.size = {0.1f, 8.0f, 0.1f}});
    scene.add("actor", mesh_of(geometry),
              Material{.base_color = {0.9f, 0.4f, 0.2f},
                       .normal_texture = {.image = make_asset(Image({1, 1}, Rgba8(190, 128, 240, 255)))}});
    return scene;
}

Image next_frame(Scene& scene) {
    return renderer()
        .render(scene, {.size = size, .viewpoint = view_from({0.5, 3, 5}, {0.5, 0.6, -0.5}), .in_motion = true})
        .image;
}

void expect_it_to_follow_the_formulas(const Geometry& rest) {
    Scene scene = stage_for(rest);
    const Entity actor = scene.find("actor");
    Skin skin;
    for (std::uint32_t joint = 0; joint < joint_count; ++joint) {
        skin.joints.push_back(scene.create("joint"));
        skin.inverse_binds.push_back(inverse_bind(joint));
    }
    if (!rest.joint_weights.empty()) {
        scene.set(actor, skin);
        scene.set(actor, Transform{.translation = {0, 0, 2}});  // which a skinned mesh ignores
    }

    const Pose poses[] = {pose_at(0.0), pose_at(0.6), pose_at(1.2)};
    std::vector<Image> frames;
    for (const Pose& pose : poses) {
        for (std::uint32_t joint = 0; joint < joint_count; ++joint) scene.set(skin.joints[joint], pose.joints[joint]);
        if (!rest.morph_targets.empty()) scene.edit<Mesh>(actor).morph_weights = pose.morph_weights;
        frames.push_back(next_frame(scene));
    }
    for (std::size_t i = 0; i < frames.size(); ++i) {
        SCOPED_TRACE(i);
        Scene rigid = stage_for(posed_by_hand(rest, poses[i]));
        // Rounding may move a pixel or two across an edge.
        EXPECT_LE(differing_pixels(frames[i], next_frame(rigid)), 2);
        rigid.edit<Mesh>(rigid.find("actor")).casts_shadows = false;
        EXPECT_GT(differing_pixels(frames[i], next_frame(rigid)), 50) << "its shadow is not in the picture";
        EXPECT_GT(differing_pixels(frames[i], frames[(i + 1) % frames.size()]), 200) << "it did not move";
    }
}

TEST(Deformation, ASkinFollowsItsJoints) {
    expect_it_to_follow_the_formulas(spindle(true, false));
}

TEST(Deformation, MorphTargetsAddByTheirWeights) {
    expect_it_to_follow_the_formulas(spindle(false, true));
}

TEST(Deformation, MorphingComesBeforeSkinning) {
    expect_it_to_follow_the_formulas(spindle(true, true));
}

// Between a joint that stays and one that turns about the axis, dual quaternions only turn a vertex, by the angle of
// the blended quaternion. A linear blend takes it along the chord.
TEST(Deformation, DualQuaternionsKeepATwistedLimbsGirth) {
    constexpr float twist = 2.6f;
    const Vec3 stretch(1.5f, 1.0f, 0.8f);
    const Vec3 shift(0.5f, 0.2f, 0.0f);
    const auto turn = [](float angle) { return mat3_cast(glm::angleAxis(angle, Vec3(0, 1, 0))); };
    Geometry rest = spindle(false, false);
    Geometry rigid = rest;
    for (std::size_t i = 0; i < rest.positions.size(); ++i) {
        const float weight = std::clamp(0.5f * rest.positions[i].y, 0.0f, 1.0f);
        const float share = std::min(4.0f * weight, 1.0f);
        rest.joint_weights.append_range(std::array{JointWeight{0, 1.0f - weight}, JointWeight{1, weight}});
        rest.dual_quaternion_shares.push_back(share);
        const float angle =
            2.0f * std::atan2(weight * std::sin(twist / 2), 1.0f - weight + weight * std::cos(twist / 2));
        const Mat3 chord = (1.0f - weight) * Mat3(1.0f) + weight * turn(twist);
        const Mat3 skin = ((1.0f - share) * chord + share * turn(angle)) * Mat3(scale(Mat4(1.0f), stretch));
        rigid.positions[i] = skin * rest.positions[i] + shift;
        rigid.normals[i] = normalize(transpose(inverse(skin)) * rest.normals[i]);
        rigid.tangents[i] = Vec4(normalize(skin * Vec3(rest.tangents[i])), rest.tangents[i].w);
    }
    const auto twisted = [&](const Geometry& geometry) {
        Scene scene = stage_for(geometry);
        const Entity still = scene.add("still", Transform{.translation = shift, .scale = stretch});
        const Entity turned = scene.add("turned", Transform{shift, DQuat(DVec3(0, twist, 0)), stretch});
        scene.set(scene.find("actor"), Skin{.joints = {still, turned}, .inverse_binds = {Mat4(1.0f), Mat4(1.0f)}});
        return next_frame(scene);
    };
    Scene by_hand = stage_for(rigid);
    const Image expected = next_frame(by_hand);
    EXPECT_LE(differing_pixels(twisted(rest), expected), 2);
    rest.dual_quaternion_shares.clear();
    EXPECT_GT(differing_pixels(twisted(rest), expected), 100);
}

}  // namespace
}  // namespace lambent::test
