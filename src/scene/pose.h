// Where a mesh is, once its transform, skin, morph weights and instances are taken into account.
#pragma once

#include <functional>
#include <span>

#include "lambent/scene.h"

namespace lambent {

// The boxes that bound a geometry in any pose.
struct GeometryBounds {
    explicit GeometryBounds(std::shared_ptr<const Geometry> source);

    std::shared_ptr<const Geometry> geometry;
    Bounds rest;
    std::vector<Bounds> of_joint;   // the vertices that each joint moves
    std::vector<Bounds> of_target;  // each morph target's offsets
};

struct PartPose {
    std::shared_ptr<const GeometryBounds> source;
    DMat4 world_from_part{1.0};
    Bounds bounds;  // in the part's space, deformed
    bool skinned = false;
    bool morphed = false;
};

struct MeshPose {
    std::vector<PartPose> parts;
    std::vector<Mat4> part_from_bind;  // for each joint; small numbers, however far the skeleton is from the origin
    Bounds world_bounds;               // of all its copies
};

// A joint's matrix as a stretch, and then a rigid motion in the form of a dual quaternion.
struct DualJoint {
    Quat real;
    Quat dual;
    Mat3 stretch;
};
DualJoint dual_joint_of(const Mat4& part_from_bind);

// Where render/deform puts the vertices. Without joints they are only morphed.
std::vector<Vec3> deformed_positions(const Geometry& geometry, std::span<const float> morph_weights,
                                     std::span<const Mat4> part_from_bind);

// The triangles of a part as they are drawn. Those of a skinned part are in the space of the owner, an entity at or
// above the mesh, so that one pose has the same vertices wherever the owner stands.
std::shared_ptr<const Geometry> posed_geometry(const Scene& scene, Entity mesh, const PartPose& part, Entity owner);

// Of an entity with a Mesh, as of the last update.
const MeshPose& pose_of(const Scene& scene, Entity entity);
// Recomputes a pose whose parts have their sources.
void update_pose(const Scene& scene, Entity entity, MeshPose& pose);

struct Copy {
    DMat4 world_from_part;
    Vec4 color{1.0f};
    Vec4 region{0.0f, 0.0f, 1.0f, 1.0f};
};

// A part is drawn once, or once for each combination of the instances on its entity and above it.
std::size_t count_copies(const Scene& scene, Entity entity);
void for_each_copy(const Scene& scene, Entity entity, const PartPose& part,
                   const std::function<void(const Copy&)>& visit);

// The nearest entity above whose Instances include their children, or none.
Entity instancing_ancestor(const Scene& scene, Entity entity);
// The entity's own, or the nearest above it, or null.
const Receiver* receiver_of(const Scene& scene, Entity entity);

}  // namespace lambent
