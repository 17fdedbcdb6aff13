#pragma once

#include "runtime/physics/world.h"

namespace lambent::physics {

// The collider at that scale, in metres. Meshes are taken as of the scene's last update, unskinned.
JPH::ShapeRefC make_shape(const Scene& scene, Entity entity, Collider collider, const Vec3& scale, bool is_dynamic);
// Upright, and centred.
JPH::ShapeRefC make_capsule(float radius, float height);

}  // namespace lambent::physics
