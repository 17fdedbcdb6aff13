#include "render/scene/lights.h"

#include "core/math.h"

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
    }
    return placed;
}

}  // namespace lambent
