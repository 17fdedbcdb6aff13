#include "render/tracing/tracer.h"

#include "core/math.h"

namespace lambent {

void Tracer::add_pass(FrameGraph& graph, const View& view, ComputePass pass, std::uint32_t carried) const {
    if (!slots_) slots_ = rays_.add_passes(graph, scene, view, backend_);
    rays_.specialise(scene.gpu, cutters_, carried, pass.pipeline);
    pass.pipeline.constants.append_range(
        shared(gpu::Constants{{"takes_materials_in_turn", graph.is_cpu() && backend_ != RayBackend::pipeline}}));
    pass.slots = pass.slots + Slots{slot_of(graph, view)} + *slots_ + scene.geometry + scene.materials;
    if (cutters_.has_receivers()) {
        // A cutter that is flush with a face takes it whole.
        const auto size = static_cast<float>(scene.bounds.empty() ? 0.0 : scene.bounds.radius());
        pass.slots.append_range(
            cutters_.describe(graph, view.origin, [&](float distance) { return 4e-6f * (distance + size); }));
    }
    graph.add_compute(std::move(pass));
}

void Tracer::add_tiled_pass(FrameGraph& graph, const View& view, ComputePass pass, const TiledWork& work,
                            std::uint32_t carried) const {
    // A small GPU traces this many in a fraction of a second. A CPU has no limit.
    const std::uint64_t rays_in_a_submit = graph.is_cpu() ? 1ull << 62 : 1 << 23;
    const std::uint64_t tiles = divide_up(work.size, 8).area();
    const std::uint64_t rays_in_a_tile = std::uint64_t{shader::ray_group_size} * std::max(work.rays_in_a_step, 1u);
    const std::uint32_t tiles_at_once = std::clamp<std::uint64_t>(rays_in_a_submit / rays_in_a_tile, 1, tiles);
    // One invocation's steps are serial, however few the tiles are.
    const std::uint32_t most_steps = graph.is_cpu() ? std::max(work.steps, 1u) : 4096;
    const std::uint32_t steps_at_once =
        std::clamp<std::uint64_t>(rays_in_a_submit / (rays_in_a_tile * tiles), 1, most_steps);
    pass.ends_submit = tiles_at_once < tiles || steps_at_once < work.steps;

    for (std::uint32_t step = 0; step < std::max(work.steps, 1u); step += steps_at_once) {
        for (std::uint32_t tile = 0; tile < tiles; tile += tiles_at_once) {
            const shader::Slice slice{tile, std::min<std::uint32_t>(tiles_at_once, tiles - tile), step,
                                      std::min(step + steps_at_once, work.steps), graph.is_cpu()};
            ComputePass part = pass;
            part.slots.push_back({"slice", graph.upload_value(slice)});
            part.groups = divide_up(slice.tile_count, shader::scrambled_runs) * std::size_t{shader::scrambled_runs};
            add_pass(graph, view, std::move(part), carried);
            for (Slot& slot : pass.slots) slot.mode = slot.mode == Mode::write ? Mode::modify : slot.mode;
        }
    }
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
