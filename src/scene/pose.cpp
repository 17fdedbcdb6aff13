#include "scene/pose.h"

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>
#include <ranges>

#include "assets/geometry.h"
#include "core/text.h"

namespace lambent {
namespace {

constexpr std::size_t max_copies = 1uz << 26;
constexpr double max_reach = 1e18;  // metres; the square of a length must still fit a float

// Skinning happens about the first joint, so that floats suffice. If that joint mirrors, so does this space, which is
// how the renderer learns to flip the winding.
DMat4 skin_space(const Scene& scene, const Skin& skin) {
    const DMat4& joint = scene.world_from_local(skin.joints[0]);
    const bool mirrors = determinant(DMat3(joint)) * determinant(Mat3(skin.inverse_binds[0])) < 0.0;
    return scale(translate(DMat4(1.0), DVec3(joint[3])), DVec3(mirrors ? -1.0 : 1.0, 1.0, 1.0));
}

// How far morphing can move any vertex.
Bounds morph_reach(const GeometryBounds& source, std::span<const float> weights) {
    Bounds reach{DVec3(0.0), DVec3(0.0)};
    for (std::size_t target = 0; target < std::min(weights.size(), source.of_target.size()); ++target) {
        if (source.of_target[target].empty()) continue;
        const DVec3 a = source.of_target[target].min * double{weights[target]};
        const DVec3 b = source.of_target[target].max * double{weights[target]};
        reach = {reach.min + min(a, b), reach.max + max(a, b)};
    }
    return reach;
}

// As deform.comp has it. `weights` are one vertex's.
Vec3 skin_by_dual_quaternions(const Vec3& point, std::span<const JointWeight> weights,
                              std::span<const DualJoint> joints) {
    const DualJoint& leader = joints[weights[0].joint];
    constexpr float least = 1e-12f;
    DualJoint sum{least * leader.real, least * leader.dual, least * leader.stretch};
    float total = least;
    for (const auto& [index, weight] : weights) {
        if (!(weight > 0.0f)) continue;
        const DualJoint& joint = joints[index];
        const float signed_weight = dot(joint.real, leader.real) < 0.0f ? -weight : weight;
        sum = {sum.real + signed_weight * joint.real, sum.dual + signed_weight * joint.dual,
               sum.stretch + weight * joint.stretch};
        total += weight;
    }
    const Quat shift = 2.0f * sum.dual * inverse(sum.real);
    return normalize(sum.real) * (sum.stretch * point / total) + Vec3(shift.x, shift.y, shift.z);
}

Vec3 skin_linearly(const Vec3& point, std::span<const JointWeight> weights, std::span<const Mat4> joints) {
    Vec4 sum = 1e-12f * (joints[weights[0].joint] * Vec4(point, 1.0f));
    for (const auto& [joint, weight] : weights) {
        if (weight > 0.0f) sum += weight * (joints[joint] * Vec4(point, 1.0f));
    }
    return Vec3(sum) / sum.w;
}

// The entities whose instances repeat this one's mesh, innermost first.
std::vector<Entity> instancers_of(const Scene& scene, Entity entity) {
    std::vector<Entity> instancers;
    for (Entity above = scene.get<Instances>(entity) ? entity : instancing_ancestor(scene, entity); above;
         above = instancing_ancestor(scene, above)) {
        instancers.push_back(above);
    }
    return instancers;
}

void repeat(const Scene& scene, std::span<const Entity> instancers, const Copy& copy,
            const std::function<void(const Copy&)>& visit) {
    if (instancers.empty()) return visit(copy);
    const DMat4& world_from_owner = scene.world_from_local(instancers[0]);
    if (determinant(DMat3(world_from_owner)) == 0.0) return;
    const DMat4 owner_from_part = inverse(world_from_owner) * copy.world_from_part;
    for (const Instance& item : scene.get<Instances>(instancers[0])->items) {
        const Transform placement{item.translation, DQuat(item.rotation), item.scale};
        const Vec2 size(item.region.z, item.region.w);
        const Vec4 region = Vec4(Vec2(item.region), 0.0f, 0.0f) + Vec4(size, size) * copy.region;
        repeat(scene, instancers.subspan(1),
               {world_from_owner * placement.matrix() * owner_from_part, item.color * copy.color, region}, visit);
    }
}

}  // namespace

GeometryBounds::GeometryBounds(std::shared_ptr<const Geometry> source) : geometry(std::move(source)) {
    check_geometry(*geometry);
    rest = bounds_of(geometry->positions);
    for (const MorphTarget& target : geometry->morph_targets) of_target.push_back(bounds_of(target.positions));
    const std::size_t width = weights_per_vertex(*geometry);
    for (std::size_t i = 0; i < geometry->joint_weights.size(); ++i) {
        // A vertex without any weight follows the joint in its first place.
        const JointWeight& weight = geometry->joint_weights[i];
        if (!(weight.weight > 0.0f) && i % width != 0) continue;
        if (weight.joint >= 1u << 24) fail("joint index {} is out of range", weight.joint);
        if (weight.joint >= of_joint.size()) of_joint.resize(weight.joint + 1);
        of_joint[weight.joint].add(DVec3(geometry->positions[i / width]));
    }
}

DualJoint dual_joint_of(const Mat4& part_from_bind) {
    const Quat real = Transform::from_matrix(DMat4(part_from_bind)).rotation;
    return {real, 0.5f * Quat(0.0f, Vec3(part_from_bind[3])) * real, transpose(mat3_cast(real)) * Mat3(part_from_bind)};
}

std::vector<Vec3> deformed_positions(const Geometry& geometry, std::span<const float> morph_weights,
                                     std::span<const Mat4> part_from_bind) {
    std::vector<Vec3> points = geometry.positions;
    for (const auto& [target, weight] : std::views::zip(geometry.morph_targets, morph_weights)) {
        if (weight == 0.0f) continue;
        for (const auto& [point, offset] : std::views::zip(points, target.positions)) point += weight * offset;
    }
    const std::size_t width = part_from_bind.empty() ? 0 : weights_per_vertex(geometry);
    const std::vector<float>& shares = geometry.dual_quaternion_shares;
    const std::vector<DualJoint> dual_joints(
        std::from_range,
        part_from_bind.first(shares.empty() ? 0 : part_from_bind.size()) | std::views::transform(dual_joint_of));
    for (std::size_t i = 0; width > 0 && i < points.size(); ++i) {
        const auto weights = std::span(geometry.joint_weights).subspan(i * width, width);
        const Vec3 linear = skin_linearly(points[i], weights, part_from_bind);
        const float share = shares.empty() ? 0.0f : std::min(shares[i], 1.0f);
        points[i] =
            share > 0.0f ? mix(linear, skin_by_dual_quaternions(points[i], weights, dual_joints), share) : linear;
    }
    return points;
}

std::shared_ptr<const Geometry> posed_geometry(const Scene& scene, Entity mesh, const PartPose& part, Entity owner) {
    const std::shared_ptr<const Geometry>& source = part.source->geometry;
    if (!part.skinned && !part.morphed) return source;
    std::vector<Mat4> joints;
    if (const Skin* skin = part.skinned ? scene.get<Skin>(mesh) : nullptr) {
        const DMat4 owner_from_world = inverse(scene.world_from_local(owner));
        for (const auto& [joint, inverse_bind] : std::views::zip(skin->joints, skin->inverse_binds)) {
            DMat4 matrix = owner_from_world * scene.world_from_local(joint) * DMat4(inverse_bind);
            for (int i = 0; i < 4; ++i) matrix[i] = round(matrix[i] * 0x1p28) * 0x1p-28 + 0.0;
            joints.emplace_back(matrix);
        }
    }
    return std::make_shared<const Geometry>(
        Geometry{.topology = source->topology,
                 .indices = source->indices,
                 .positions = deformed_positions(*source, scene.get<Mesh>(mesh)->morph_weights, joints)});
}

void update_pose(const Scene& scene, Entity entity, MeshPose& pose) {
    const std::vector<float>& weights = scene.get<Mesh>(entity)->morph_weights;
    const Skin* skin = scene.get<Skin>(entity);
    DMat4 world_from_skin(1.0);
    pose.part_from_bind.clear();
    if (skin) {
        if (skin->joints.empty() || skin->joints.size() != skin->inverse_binds.size())
            fail("a skin needs one inverse bind matrix for each joint");
        world_from_skin = skin_space(scene, *skin);
        const DMat4 skin_from_world = inverse(world_from_skin);
        for (std::size_t joint = 0; joint < skin->joints.size(); ++joint) {
            pose.part_from_bind.emplace_back(skin_from_world * scene.world_from_local(skin->joints[joint]) *
                                             DMat4(skin->inverse_binds[joint]));
        }
    }

    pose.world_bounds = {};
    if (count_copies(scene, entity) > max_copies) fail("it has more than {} instances", max_copies);
    for (PartPose& part : pose.parts) {
        const GeometryBounds& source = *part.source;
        const Bounds reach = morph_reach(source, weights);
        const auto morphed = [&](const Bounds& box) { return Bounds{box.min + reach.min, box.max + reach.max}; };
        part.morphed =
            !source.of_target.empty() && std::ranges::any_of(weights, [](float weight) { return weight != 0.0f; });
        part.skinned = skin && !source.of_joint.empty();
        part.world_from_part = part.skinned ? world_from_skin : scene.world_from_local(entity);
        part.bounds = part.skinned ? Bounds() : morphed(source.rest);
        if (part.skinned && source.of_joint.size() > skin->joints.size()) {
            fail("joint index {} is past the end of the {} joints", source.of_joint.size() - 1, skin->joints.size());
        }
        // A skinned vertex is a mean of the places where its joints put it, so the box of all those holds it.
        for (std::size_t joint = 0; part.skinned && joint < source.of_joint.size(); ++joint) {
            part.bounds.add(morphed(source.of_joint[joint]).transformed(pose.part_from_bind[joint]));
        }
        // Dual quaternions bulge out of that box, and a margin that always held them would be several times the mesh.
        if (part.skinned && !source.geometry->dual_quaternion_shares.empty())
            part.bounds = bounds_of(deformed_positions(*source.geometry, weights, pose.part_from_bind));
        for_each_copy(scene, entity, part,
                      [&](const Copy& copy) { pose.world_bounds.add(part.bounds.transformed(copy.world_from_part)); });
    }
    const Bounds& box = pose.world_bounds;
    if (!box.empty() && !(length(box.center()) + box.radius() < max_reach)) fail("it reaches past {} m", max_reach);
}

std::size_t count_copies(const Scene& scene, Entity entity) {
    std::size_t count = 1;
    for (const Entity owner : instancers_of(scene, entity)) {
        const bool flat = determinant(DMat3(scene.world_from_local(owner))) == 0.0;
        count = flat ? 0 : std::min(count * scene.get<Instances>(owner)->items.size(), max_copies + 1);
    }
    return count;
}

void for_each_copy(const Scene& scene, Entity entity, const PartPose& part,
                   const std::function<void(const Copy&)>& visit) {
    repeat(scene, instancers_of(scene, entity), {part.world_from_part}, visit);
}

}  // namespace lambent
