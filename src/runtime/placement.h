// Places in the world between updates of the scene, while scripts and physics are still moving things.
#pragma once

#include "lambent/scene.h"

namespace lambent {

// With no entity, the identity.
inline DMat4 world_matrix(const Scene& scene, Entity entity) {
    DMat4 matrix(1.0);
    for (; entity; entity = scene.parent(entity)) matrix = scene.get<Transform>(entity)->matrix() * matrix;
    return matrix;
}

// The entity's Transform, changed so that it has that place and rotation in the world.
inline Transform placed_at(const Scene& scene, Entity entity, const DVec3& position, const DQuat& rotation) {
    Transform local = *scene.get<Transform>(entity);
    local.translation = position;
    local.rotation = rotation;
    if (!scene.parent(entity)) return local;
    const DMat4 parent = world_matrix(scene, scene.parent(entity));
    if (determinant(parent) == 0.0) return *scene.get<Transform>(entity);
    local.translation = inverse(parent) * DVec4(position, 1.0);
    local.rotation = inverse(Transform::from_matrix(parent).rotation) * rotation;
    return local;
}

}  // namespace lambent
