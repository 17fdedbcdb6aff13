#include "render/particles/particles.h"

#include <numeric>

#include "render/particles/records.h"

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

void add_emitter(const FrameContext& frame, const View& view, const Lights& lights, const Canvas& canvas, Entity entity,
                 const PlacedEmitter& placed) {
    using namespace shader;
    FrameGraph& graph = frame.graph;
    const Emitter& emitter = *frame.world.get<Emitter>(entity);
    const ParticleParams params{placed.origin - view.origin,
                                view.axes[0],
                                view.axes[1],
                                {emitter.columns, emitter.rows},
                                placed.material->index | (emitter.lit ? 0 : instance_unlit),
                                emitter.softness,
                                emitter.additive};
    const Program program{
        .name = "particles",
        .fragment_shader = "particles/particle.frag",
        .sources = emitter.lit ? lights.sources
                               : lights.sources & (source_fog | source_height_fog | source_suns | source_sun_shadows),
        .depth = gpu::DepthTest::off,
        .clamps_depth = true,
        .carried = carries_colors | carries_uv0 | carries_uv1 | carries_scale,
        .vertex_shader = "particles/particle.vert",
        .glows = emitter.additive};
    const Slots own{{"view", graph.upload_value(view.record())},
                    {"backdrop", frame.blanks.color},
                    {"depth", canvas.depth},
                    {"particles", graph.upload(bytes_of(placed.particles))},
                    {"order", upload_order(graph, placed.particles, view.forward(), !emitter.additive)}};
    graph.add_raster(program.name, {{canvas.color}}, frame.slots.geometry + frame.slots.materials + lights.slots + own,
                     [&frame, &placed, program, params](const PassContext& pass) {
                         bind_program(pass, frame, program, placed.material->state, false);
                         pass.commands.push_constants(push_constants(params));
                         pass.commands.draw(6 * placed.particles.size());
                     });
    ++frame.stats.draws;
}

}  // namespace

void add_particles(const FrameContext& frame, const View& view, const Lights& lights, const Canvas& canvas) {
    std::multimap<double, Entity, std::greater<>> by_depth;
    for (const auto& [entity, placed] : frame.scene.emitters()) {
        if (touches(view, placed.bounds))
            by_depth.emplace(dot(placed.bounds.center() - view.origin, DVec3(view.forward())), entity);
    }
    for (const Entity entity : std::views::values(by_depth))
        add_emitter(frame, view, lights, canvas, entity, frame.scene.emitters().at(entity));
}

}  // namespace lambent
