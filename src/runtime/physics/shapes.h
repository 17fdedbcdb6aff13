#pragma once

#include "runtime/physics/world.h"

namespace lambent::physics {

// One of a body's colliders.
struct Piece {
    Entity entity;
    Collider collider;
    DMat4 body_from_piece{1.0};
    // What its shape may be taken from.
    std::vector<std::shared_ptr<const Geometry>> parts;
    std::shared_ptr<const Model> model;

    bool operator==(const Piece&) const = default;
};

// Whether the entity's Collider is a piece of a body above it.
bool is_adopted(const Scene& scene, Entity entity);
// Its own comes first, if it has one. There is at least one.
std::vector<Piece> pieces_of(const Scene& scene, Entity entity);

// The pieces at that scale, in metres. Meshes are taken as they were posed at the scene's last update.
JPH::ShapeRefC make_shape(const Scene& scene, std::span<const Piece> pieces, const Vec3& scale, bool is_dynamic);
// Of a box, a sphere or a capsule.
JPH::ShapeRefC make_shape(const Collider& collider, const Vec3& scale);

struct Surface {
    float friction = 0.0f;
    float restitution = 0.0f;
};

// Of that piece of the body.
Surface surface_of(const JPH::Body& body, const JPH::SubShapeID& part);
// Upright, and centred.
JPH::Ref<JPH::Shape> make_capsule(float radius, float height);

}  // namespace lambent::physics
