#include "render/particles/particles.h"

#include <numeric>

#include "core/math.h"
#include "render/lighting/records.h"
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

Cloud make_cloud(const FrameContext& frame, const View& view, Entity entity, bool sorts) {
    FrameGraph& graph = frame.graph;
    const Emitter& emitter = *frame.world.get<Emitter>(entity);
    const PlacedEmitter& placed = frame.scene.emitters().at(entity);
    const shader::ParticleParams params{placed.origin - view.origin,
                                        view.axes[0],
                                        view.axes[1],
                                        {emitter.columns, emitter.rows},
                                        placed.material->index | when(!emitter.lit, shader::instance_unlit),
                                        emitter.softness};
    const Slots own{{"view", graph.upload_value(view.record())},
                    {"particles", graph.upload(bytes_of(placed.particles))},
                    {"order", upload_order(graph, placed.particles, view.forward(), sorts && !emitter.additive)}};
    ++frame.stats.draws;
    return {&emitter, &placed, frame.slots.geometry + own, push_constants(params)};
}

}  // namespace

std::vector<Cloud> gather_clouds(const FrameContext& frame, const View& view, bool sorts) {
    std::multimap<double, Entity, std::greater<>> by_depth;
    for (const auto& [entity, placed] : frame.scene.emitters()) {
        if (touches(view, placed.bounds))
            by_depth.emplace(dot(placed.bounds.center() - view.origin, DVec3(view.forward())), entity);
    }
    std::vector<Cloud> clouds;
    for (const Entity entity : std::views::values(by_depth)) clouds.push_back(make_cloud(frame, view, entity, sorts));
    return clouds;
}

void add_cloud(const FrameContext& frame, const Cloud& cloud, RenderTarget target, ImageId depth, Program program) {
    using namespace shader;
    target.depth.reset();
    const Slots slots = Slots{{"opaque_depth", depth}} + std::exchange(program.slots, {}) + cloud.slots;
    if (!cloud.emitter->lit) program.sources &= source_fog | source_height_fog | source_suns | source_sun_shadows;
    program.depth = gpu::DepthTest::off;
    program.clamps_depth = true;
    program.carried = carries_colors | carries_uv0 | carries_uv1 | carries_scale;
    program.vertex_shader = "particles/particle.vert";
    program.variant |= when(cloud.emitter->additive, variant_glows);
    if (cloud.emitter->additive && !program.blend) program.blend = gpu::Blend::glow;
    frame.graph.add_raster(program.name, target, slots,
                           [&frame, placed = cloud.placed, program, params = cloud.params](const PassContext& pass) {
                               bind_program(pass, frame, program, placed->material->state, false);
                               pass.commands.push_constants(params);
                               pass.commands.draw(6 * placed->particles.size());
                           });
}

}  // namespace lambent
