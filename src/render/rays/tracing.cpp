#include "render/rays/tracing.h"

#include "core/math.h"
#include "core/text.h"
#include "render/flat/flat_scene.h"
#include "render/rays/ray_scene.h"

namespace lambent {

void add_tracing(const FrameContext& frame, const View& view, ComputePass pass) {
    if (!frame.ray_slots) frame.ray_slots = frame.rays.add_passes(frame, view);
    frame.rays.specialise(frame, pass.pipeline);
    pass.slots = pass.slots + Slots{{"view", frame.graph.upload_value(view.record())}} + *frame.ray_slots +
                 frame.slots.geometry + frame.slots.materials;
    if (frame.scene.cutters().has_receivers()) {
        // A cutter that is flush with a face takes it whole.
        const auto size = static_cast<float>(frame.bounds.empty() ? 0.0 : frame.bounds.radius());
        pass.slots.append_range(frame.scene.cutters().describe(
            frame.graph, view.origin, [&](float distance) { return 4e-6f * (distance + size); }));
    }
    frame.graph.add_compute(std::move(pass));
}

void warn_of_untraced(const GpuScene& scene, std::string_view product) {
    const auto has_no_area = [](const Batches::Batch& batch) { return batch.state.topology != Topology::triangles; };
    if (!scene.emitters().empty() || std::ranges::any_of(scene.batches().all(), has_no_area))
        warn(text("{} leaves out points, lines and particles", product));
    if (!scene.flat().pieces().empty()) warn(text("{} leaves out what is 2D", product));
}

BufferId add_cast(const FrameContext& frame, const View& view, std::span<const shader::CastRay> rays,
                  std::uint32_t question) {
    const BufferId results = frame.graph.create_buffer("results", rays.size() * sizeof(shader::CastResult));
    add_tracing(frame, view,
                {.name = "cast",
                 .pipeline = {{"rays/cast.comp"}, {0, 0, 0, 0, 0, question}},
                 .slots = {{"casts", frame.graph.upload(bytes_of(rays))}, {"results", results, Mode::write}},
                 .groups = divide_up<std::size_t>(rays.size(), shader::ray_group_size)});
    return results;
}

}  // namespace lambent
