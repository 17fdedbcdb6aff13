#include "render/features/particles/particles.h"

#include <numeric>

#include "core/math.h"
#include "core/text.h"
#include "render/features/particles/records.h"
#include "scene/label.h"

namespace lambent {
namespace {

static_assert(sizeof(Particle) == sizeof(shader::Particle));

gpu::BufferRange upload_order(FrameGraph& graph, std::span<const Particle> particles, const Vec3& forward, bool sorts) {
    gpu::BufferRange range = graph.device.scratch(particles.size() * sizeof(std::uint32_t));
    const std::span order = range.mapped<std::uint32_t>();
    std::iota(order.begin(), order.end(), 0);
    if (!sorts) return range;
    std::vector<std::pair<float, std::uint32_t>> keys(particles.size());
    for (std::uint32_t i = 0; i < keys.size(); ++i) keys[i] = {-dot(particles[i].position, forward), i};
    std::ranges::sort(keys);
    std::ranges::copy(std::views::values(keys), order.begin());
    return range;
}

}  // namespace

void Particles::sync(const SceneUpdate& update) {
    const Scene& scene = update.world;
    const std::pair now(scene.time(), update.settings.seed);
    if (std::exchange(time_and_seed_, now) == now && !update.touches<Emitter, Material>() &&
        update.stale == Stale::none)
        return;
    auto before = std::exchange(emitters_, {});
    for (const Entity entity : scene.all<Emitter>()) {
        if (!scene.is_visible(entity)) continue;
        Emitter emitter = *scene.get<Emitter>(entity);
        emitter.seed ^= static_cast<int>(update.settings.seed * 2654435761u >> 1);
        PlacedEmitter& placed = emitters_[entity];
        if (before.contains(entity)) placed.path = std::move(before.at(entity).path);
        placed.material = &materials_.acquire(scene, entity, MaterialUse::billboard);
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
    for (const PlacedEmitter& placed : std::views::values(before)) materials_.release(*placed.material);
}

DrawableSummary Particles::summary(const Scene& world) const {
    if (emitters_.empty()) return {};
    DrawableSummary summary{.is_transparent = true, .untraced = "particles"};
    for (const auto& [entity, placed] : emitters_) {
        summary.bounds.add(placed.bounds);
        summary.needs_order |= !world.get<Emitter>(entity)->additive;
    }
    return summary;
}

// From far to near. So, if the view sorts, are the particles of each emitter that blends.
void Particles::list_draws(FrameGraph& graph, const DrawRequest& request, ViewDraws& draws) {
    if (request.is_diagnostic) return;
    const View& view = request.camera.view;
    std::multimap<double, Entity, std::greater<>> by_depth;
    for (const auto& [entity, placed] : emitters_) {
        if (touches(view, placed.bounds))
            by_depth.emplace(dot(placed.bounds.center() - view.origin, DVec3(view.forward())), entity);
    }
    for (const Entity entity : std::views::values(by_depth)) {
        const Emitter& emitter = *request.world.get<Emitter>(entity);
        const PlacedEmitter& placed = emitters_.at(entity);
        const shader::ParticleParams params{placed.origin - view.origin,
                                            view.axes[0],
                                            view.axes[1],
                                            {emitter.columns, emitter.rows},
                                            placed.material->index | when(!emitter.lit, shader::instance_unlit),
                                            emitter.softness};
        draws.billboards.push_back({.state = placed.material->state,
                                    .bounds = placed.bounds,
                                    .vertex_shader = "features/particles/particle.vert",
                                    .slots = {{"particles", graph.upload(bytes_of(placed.particles))},
                                              {"order", upload_order(graph, placed.particles, view.forward(),
                                                                     request.sorts && !emitter.additive)}},
                                    .params = push_constants(params),
                                    .count = static_cast<std::uint32_t>(placed.particles.size()),
                                    .view = slot_of(graph, view),
                                    .is_additive = emitter.additive,
                                    .is_lit = emitter.lit});
        ++request.raster.stats.draws;
    }
}

void Particles::count(FrameStats& stats) const {
    for (const PlacedEmitter& placed : std::views::values(emitters_)) stats.particles += placed.particles.size();
}

}  // namespace lambent
