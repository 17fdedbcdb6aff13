#include "render/features/particles/particles.h"

#include <set>

#include "core/math.h"
#include "core/text.h"
#include "render/features/particles/records.h"
#include "scene/label.h"

namespace lambent {
namespace {

static_assert(sizeof(Particle) == sizeof(shader::Particle));

// Emitters that are alike in this can be drawn together, and so sorted together.
auto kind_of(const Emitter& emitter, const DrawState& state) {
    return std::pair(emitter.additive, state);
}

// Of the particles of several sources, as particle.vert reads it.
gpu::BufferRange upload_order(FrameGraph& graph, std::vector<std::pair<float, glm::uvec2>> entries, bool sorts) {
    if (sorts)
        std::ranges::sort(entries, {}, [](const auto& entry) { return std::pair(-entry.first, entry.second.x); });
    gpu::BufferRange range = graph.device.scratch(entries.size() * sizeof(glm::uvec2));
    std::ranges::copy(std::views::values(entries), range.mapped<glm::uvec2>().begin());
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
    DrawableSummary summary{.is_transparent = true, .has_billboards = true, .untraced = "particles"};
    std::set<std::pair<bool, DrawState>> kinds;
    for (const auto& [entity, placed] : emitters_) {
        summary.bounds.add(placed.bounds);
        kinds.insert(kind_of(*world.get<Emitter>(entity), placed.material->state));
    }
    // Billboards are parallel and never cross, so sorting those of one kind is exact.
    summary.needs_order = kinds.size() > 1 && !kinds.begin()->first;
    return summary;
}

Billboards Particles::billboards_of(FrameGraph& graph, const DrawRequest& request,
                                    std::span<const Entity> group) const {
    const View& view = request.camera.view;
    const Mat3& axes = view.sheet ? view.sheet->upright_axes : view.axes;
    Billboards billboards{.state = emitters_.at(group[0]).material->state,
                          .vertex_shader = "features/particles/particle.vert",
                          .params = push_constants(shader::ParticleParams{axes[0], axes[1]}),
                          .view = slot_of(graph, view),
                          .is_additive = request.world.get<Emitter>(group[0])->additive,
                          .is_lit = false};
    std::vector<Particle> particles;
    std::vector<shader::ParticleSource> sources;
    std::vector<std::pair<float, glm::uvec2>> entries;
    for (const Entity entity : group) {
        const Emitter& emitter = *request.world.get<Emitter>(entity);
        const PlacedEmitter& placed = emitters_.at(entity);
        const Vec3 origin(placed.origin - view.origin);
        for (const Particle& particle : placed.particles)
            entries.emplace_back(dot(origin + particle.position, view.forward()),
                                 glm::uvec2(entries.size(), sources.size()));
        particles.append_range(placed.particles);
        sources.push_back({origin,
                           {emitter.columns, emitter.rows},
                           placed.material->index | when(!emitter.lit, shader::instance_unlit),
                           emitter.softness});
        billboards.bounds.add(placed.bounds);
        billboards.is_lit |= emitter.lit;
    }
    billboards.count = particles.size();
    billboards.slots = {{"particles", graph.upload(bytes_of(particles))},
                        {"particle_sources", graph.upload(bytes_of(sources))},
                        {"order", upload_order(graph, std::move(entries), request.sorts && !billboards.is_additive)}};
    return billboards;
}

// Emitters go from far to near, and neighbours of one kind go together. If the view sorts, so do their particles.
void Particles::list_draws(FrameGraph& graph, const DrawRequest& request, ViewDraws& draws) {
    if (request.is_diagnostic) return;
    const View& view = request.camera.view;
    std::multimap<double, Entity, std::greater<>> by_depth;
    for (const auto& [entity, placed] : emitters_) {
        if (touches(view, placed.bounds))
            by_depth.emplace(dot(placed.bounds.center() - view.origin, DVec3(view.forward())), entity);
    }
    const auto kind = [&](Entity entity) {
        return kind_of(*request.world.get<Emitter>(entity), emitters_.at(entity).material->state);
    };
    const std::vector seen(std::from_range, std::views::values(by_depth));
    for (const auto group : seen | std::views::chunk_by([&](Entity a, Entity b) { return kind(a) == kind(b); })) {
        draws.billboards.push_back(billboards_of(graph, request, group));
        ++request.raster.stats.draws;
    }
}

void Particles::count(FrameStats& stats) const {
    for (const PlacedEmitter& placed : std::views::values(emitters_)) stats.particles += placed.particles.size();
}

}  // namespace lambent
