#include "assets/fbx/rig.h"

#include <algorithm>

#include "core/math.h"

namespace lambent::fbx {
namespace {

constexpr std::size_t matrix_numbers = 16;
constexpr double least_undone_scale = 1e-6;  // a child cannot undo a scale of zero

bool is_uniform(const DVec3& scale) {
    return std::abs(scale.y - scale.x) + std::abs(scale.z - scale.x) <= 1e-6 * std::abs(scale.x);
}

// Scales a transform's axes in its parent's space, and leaves its place.
DMat4 after_scale(const DVec3& scale, const Transform& transform) {
    DMat4 matrix = transform.matrix();
    for (int axis = 0; axis < 3; ++axis) matrix[axis] *= DVec4(scale, 0.0);
    return matrix;
}

}  // namespace

Rig::Rig(const Document& document, const Hierarchy& hierarchy, const Take& take)
    : document_(document), hierarchy_(hierarchy) {
    constexpr std::string_view names[parts] = {"Lcl Translation", "Lcl Rotation",  "Lcl Scaling",
                                               "RotationOffset",  "RotationPivot", "ScalingOffset",
                                               "ScalingPivot",    "PreRotation",   "PostRotation"};
    document.spend(3 * parts * hierarchy.nodes.size());
    placements_.reserve(hierarchy.nodes.size());
    for (const Node& node : hierarchy.nodes) {
        const Object& model = *node.model;
        Placement& placement = placements_.emplace_back();
        // Otherwise the order and the two fixed rotations serve only to limit the angles.
        const bool has_rotation_space =
            model.integer("RotationActive", 1) != 0 && model.integer("RotationSpaceForLimitOnly", 0) == 0;
        if (const int order = model.integer("RotationOrder", 0); has_rotation_space && order > 0 && order < 6)
            placement.order = static_cast<RotationOrder>(order);
        for (int part = 0; part < (has_rotation_space ? parts : pre_rotation); ++part) {
            placement.signals[part] = take.signal(model, names[part], part == scaling ? 1.0 : 0.0,
                                                  part == rotation ? std::optional(placement.order) : std::nullopt);
        }

        if (const int type = model.integer("InheritType", 1); node.parent && (type == 0 || type == 2))
            placement.inheritance = static_cast<Inheritance>(type);
        if (placement.inheritance == Inheritance::ordinary) {
            placement.fixed_carried_scale = DVec3(1.0);
            continue;
        }
        const std::uint32_t parent = node.parent.value_or(0);
        const Placement& above = placements_[parent];
        if (placement.inheritance == Inheritance::without_parent_scale) {
            placement.fixed_carried_scale = above.fixed_carried_scale;
        } else if (above.fixed_carried_scale && above.signals[scaling].tracks.empty()) {
            placement.fixed_carried_scale = *above.fixed_carried_scale * scale_at(parent, 0.0);
        }
    }
}

DVec3 Rig::scale_at(std::uint32_t node, double time) const {
    const DVec3 scale = placements_[node].signals[scaling].at(time);
    if (!hierarchy_.nodes[node].has_scale_undone) return scale;
    return mix(scale, DVec3(least_undone_scale), lessThan(abs(scale), DVec3(least_undone_scale)));
}

DVec3 Rig::carried_scale_at(std::uint32_t node, double time) const {
    for (DVec3 carried(1.0);;) {
        const Placement& placement = placements_[node];
        if (placement.fixed_carried_scale) return carried * *placement.fixed_carried_scale;
        document_.spend(3);
        node = hierarchy_.nodes[node].parent.value_or(0);
        if (placement.inheritance == Inheritance::rotations_first) carried *= scale_at(node, time);
    }
}

// The chain is T Roff Rp Rpre R Rpost^-1 Rp^-1 Soff Sp S Sp^-1. The pivots and offsets only add to the translation.
Transform Rig::local_at(std::uint32_t node, double time) const {
    const Placement& placement = placements_[node];
    const auto at = [&](Part part) { return placement.signals[part].at(time); };
    const DVec3 turned_about = at(rotation_pivot);
    const DVec3 scaled_about = at(scaling_pivot);
    Transform local{.rotation = rotation_of(at(pre_rotation)) * rotation_of(at(rotation), placement.order) *
                                conjugate(rotation_of(at(post_rotation))),
                    .scale = scale_at(node, time)};
    local.translation =
        at(translation) + at(rotation_offset) + turned_about +
        local.rotation * (at(scaling_offset) + scaled_about - local.scale * scaled_about - turned_about);

    const std::optional<std::uint32_t> parent = hierarchy_.nodes[node].parent;
    if (!parent || placement.inheritance == Inheritance::ordinary) return local;
    // A scene applies the parent's scale before the child's rotation. So it is undone there, and what the child
    // inherits of it is applied after.
    const DVec3 undone = scale_at(*parent, time) * carried_scale_at(*parent, time);
    if (!std::isnormal(undone.x * undone.y * undone.z)) return local;
    local.scale *= carried_scale_at(node, time);
    if (!is_uniform(undone)) return Transform::from_matrix(after_scale(1.0 / undone, local));
    local.scale /= undone.x;
    return local;
}

DMat4 Rig::world_at(std::optional<std::uint32_t> node, double time) const {
    DMat4 world(1.0);
    for (; node; node = hierarchy_.nodes[*node].parent) {
        document_.spend(matrix_numbers);
        world = local_at(*node, time).matrix() * world;
    }
    return world;
}

Transform Rig::transform_at(std::uint32_t node, double time) const {
    const Node& own = hierarchy_.nodes[node];
    Transform local = local_at(node, time);
    if (own.aim) {
        const DMat4 world_from_parent = world_at(own.parent, time);
        const auto upright = [&](const DVec4& point) { return hierarchy_.axes * DVec3(point); };
        const Transform looking =
            look_at(upright(world_from_parent * DVec4(local.translation, 1.0)), upright(world_at(own.aim, time)[3]));
        const DQuat parent = Transform::from_matrix(DMat4(hierarchy_.axes) * world_from_parent).rotation;
        local.rotation =
            conjugate(parent) * looking.rotation * conjugate(Transform::from_matrix(own.node_from_content).rotation);
    }
    if (own.holds_content_apart || own.node_from_content == DMat4(1.0)) return local;
    return Transform::from_matrix(local.matrix() * own.node_from_content);
}

std::vector<const Signal*> Rig::signals_of(std::uint32_t node) const {
    std::vector<const Signal*> signals;
    const auto add_all = [&](std::uint32_t index) {
        for (const Signal& signal : placements_[index].signals) signals.push_back(&signal);
    };
    const Node& own = hierarchy_.nodes[node];
    add_all(node);
    if (own.aim) {
        for (std::optional<std::uint32_t> above : {own.parent, own.aim}) {
            for (; above; above = hierarchy_.nodes[*above].parent) add_all(*above);
        }
    } else if (placements_[node].inheritance != Inheritance::ordinary) {
        for (auto above = own.parent; above; above = hierarchy_.nodes[*above].parent) {
            signals.push_back(&placements_[*above].signals[scaling]);
            if (placements_[*above].fixed_carried_scale) break;
        }
    }
    document_.spend(signals.size());
    return signals;
}

bool Rig::drives(std::uint32_t node) const {
    return std::ranges::any_of(placements_[node].signals, &Signal::is_driven);
}

}  // namespace lambent::fbx
