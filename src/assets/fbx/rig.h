// Where each node is during a take.
#pragma once

#include "assets/fbx/hierarchy.h"

namespace lambent::fbx {

class Rig {
public:
    // All three must outlive it.
    Rig(const Document& document, const Hierarchy& hierarchy, const Take& take);

    // In the node's parent. Unless the content is held apart, its own transform is part of this.
    Transform transform_at(std::uint32_t node, double time) const;
    // All that the result depends on.
    std::vector<const Signal*> signals_of(std::uint32_t node) const;
    // Whether the take sets any of the node's own properties.
    bool drives(std::uint32_t node) const;

private:
    // InheritType: how the parent's scale S comes among its rotation R and the child's own r and s.
    enum class Inheritance { rotations_first, ordinary, without_parent_scale };  // R r S s, R S r s, R r s
    enum Part {
        translation,
        rotation,
        scaling,
        rotation_offset,
        rotation_pivot,
        scaling_offset,
        scaling_pivot,
        pre_rotation,
        post_rotation,
        parts
    };
    struct Placement {
        std::array<Signal, parts> signals;
        RotationOrder order = RotationOrder::xyz;
        Inheritance inheritance = Inheritance::ordinary;
        std::optional<DVec3> fixed_carried_scale;
    };

    DVec3 scale_at(std::uint32_t node, double time) const;
    // The ancestors' scale that acts along the node's own axes.
    DVec3 carried_scale_at(std::uint32_t node, double time) const;
    Transform local_at(std::uint32_t node, double time) const;
    DMat4 world_at(std::optional<std::uint32_t> node, double time) const;

    const Document& document_;
    const Hierarchy& hierarchy_;
    std::vector<Placement> placements_;
};

}  // namespace lambent::fbx
