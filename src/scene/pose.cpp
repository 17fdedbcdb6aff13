#include "scene/pose.h"

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>

#include "assets/geometry.h"
#include "core/math.h"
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

// How far dual quaternions can take a vertex out of `linear`, the box that holds the linear blend. If the joints'
// quaternions are within an angle of one, it is the tangent of that angle times the spread of the places where the
// joints put the vertex. Between two joints the angle to their middle is at most 45 degrees.
double dual_quaternion_margin(const GeometryBounds& source, std::span<const Mat4> part_from_bind, const Bounds& morphed,
                              const Bounds& linear) {
    std::optional<SplitJoint> first;
    float cosine = 1.0f;
    float stretch_spread = 0.0f;
    for (std::size_t joint = 0; joint < source.of_joint.size(); ++joint) {
        if (source.of_joint[joint].empty()) continue;
        const SplitJoint split = split_joint(part_from_bind[joint]);
        if (!first) first = split;
        cosine = std::min(cosine, std::abs(dot(split.rotation, first->rotation)));
        stretch_spread = std::max(stretch_spread, longest_axis(split.stretch - first->stretch));
    }
    const double tangent = std::min(std::tan(std::acos(cosine)), 1.0f);
    // Each joint moves the vertex as the blended stretch leaves it, and not as its own would.
    const double by_stretch = 2.0 * stretch_spread * (length(morphed.center()) + morphed.radius());
    return tangent * (linear.radius() + by_stretch) + (tangent > 0.0 ? by_stretch : 0.0);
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

SplitJoint split_joint(const Mat4& part_from_bind) {
    const Quat rotation = Transform::from_matrix(DMat4(part_from_bind)).rotation;
    return {rotation, transpose(mat3_cast(rotation)) * Mat3(part_from_bind)};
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
        if (part.skinned && !source.geometry->dual_quaternion_shares.empty()) {
            part.bounds = grown(part.bounds,
                                dual_quaternion_margin(source, pose.part_from_bind, morphed(source.rest), part.bounds));
        }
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
