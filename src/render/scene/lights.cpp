#include "render/scene/lights.h"

namespace lambent {

PlacedLight place_light(const Scene& scene, Entity entity) {
    const DMat4& world = scene.world_from_local(entity);
    const Light& light = *scene.get<Light>(entity);
    PlacedLight placed{entity, light, world[3], normalize_or(-DVec3(world[2]), DVec3(0, 0, -1))};
    switch (light.kind) {
        case LightKind::sun:
            placed.is_distant = true;
            placed.size = std::sin(glm::radians(light.angular_radius));
            break;
        case LightKind::spot: placed.cone = {light.inner_angle, light.outer_angle}; [[fallthrough]];
        case LightKind::point: placed.size = light.source_radius; break;
        case LightKind::rectangle:
        case LightKind::disc: {
            // It is scaled with its entity, but stays square to its axis.
            const DVec3 back(-placed.direction);
            const DVec3 right = normalize_or(cross(DVec3(world[1]), back), perpendicular(back));
            const glm::dvec2 half = 0.5 * glm::dvec2(light.size) * glm::dvec2(length(world[0]), length(world[1]));
            placed.face = {{half.x * right, half.y * cross(back, right)}, light.kind == LightKind::disc};
            placed.cone = {90.0f, 90.0f};
            placed.size = static_cast<float>(length(half));
            placed.light.intensity *= placed.face->area();
        }
    }
    return placed;
}

}  // namespace lambent
