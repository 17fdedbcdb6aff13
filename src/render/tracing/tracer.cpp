#include "render/tracing/tracer.h"

#include "core/math.h"

namespace lambent {

void Tracer::add_pass(FrameGraph& graph, const View& view, ComputePass pass, std::uint32_t carried) const {
    if (!slots_) slots_ = rays_.add_passes(graph, scene, view, backend_);
    rays_.specialise(scene.gpu, cutters_, carried, pass.pipeline);
    pass.slots = pass.slots + Slots{slot_of(graph, view)} + *slots_ + scene.geometry + scene.materials;
    if (cutters_.has_receivers()) {
        // A cutter that is flush with a face takes it whole.
        const auto size = static_cast<float>(scene.bounds.empty() ? 0.0 : scene.bounds.radius());
        pass.slots.append_range(
            cutters_.describe(graph, view.origin, [&](float distance) { return 4e-6f * (distance + size); }));
    }
    graph.add_compute(std::move(pass));
}

BufferId add_cast(FrameGraph& graph, const Tracer& tracer, const View& view, std::span<const shader::CastRay> rays,
                  std::uint32_t question) {
    const BufferId results = graph.create_buffer("results", rays.size() * sizeof(shader::CastResult));
    tracer.add_pass(graph, view,
                    {.name = "cast",
                     .pipeline = {{"tracing/cast.comp"}, {{"question", question}}},
                     .slots = {{"casts", graph.upload(bytes_of(rays))}, {"results", results, Mode::write}},
                     .groups = divide_up<std::size_t>(rays.size(), shader::ray_group_size)});
    return results;
}

}  // namespace lambent
