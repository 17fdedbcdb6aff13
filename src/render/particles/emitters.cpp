#include "render/particles/emitters.h"

#include "core/math.h"
#include "core/text.h"
#include "scene/label.h"

namespace lambent {

void sync_emitters(const Scene& scene, MaterialTable& materials, Emitters& emitters) {
    Emitters before = std::exchange(emitters, {});
    for (const Entity entity : scene.all<Emitter>()) {
        if (!scene.is_visible(entity)) continue;
        Emitter emitter = *scene.get<Emitter>(entity);
        emitter.seed ^= static_cast<int>(scene.settings.seed * 2654435761u >> 1);
        PlacedEmitter& placed = emitters[entity];
        if (before.contains(entity)) placed.path = std::move(before.at(entity).path);
        placed.material = &materials.acquire_for_particles(scene, entity);
        placed.path.add(scene.time(), scene.world_from_local(entity), std::max(emitter.lifetime.x, emitter.lifetime.y));
        placed.origin = scene.world_from_local(entity)[3];
        placed.particles = within(scene, entity, [&] { return simulate(emitter, placed.path, scene.time()); });
        float size = 0.0f;
        for (const Particle& particle : placed.particles) {
            placed.bounds.add(placed.origin + DVec3(particle.position));
            size = std::max(size, particle.size);
        }
        placed.bounds = grown(placed.bounds, size);
    }
    for (const PlacedEmitter& placed : std::views::values(before)) materials.release(*placed.material);
}

}  // namespace lambent
