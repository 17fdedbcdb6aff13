#include "render/geometry/sorted.h"

#include "core/math.h"

namespace lambent {
namespace {

std::uint32_t choose_level(const FrameContext& frame, const Batches::Batch& batch, std::uint32_t slot,
                           float pixel_size) {
    const float scale =
        longest_axis(frame.scene.batches().instance(slot).axes) * frame.scene.pool().record(batch.record).error_scale;
    std::uint32_t level = 0;
    while (level + 1 < batch.level_count &&
           batch.geometry->levels[level + 1].error * scale < frame.detail.allowed_error * pixel_size)
        ++level;
    return level;
}

}  // namespace

std::vector<SortedInstance> sort_instances(const FrameContext& frame, const CullRequest& request) {
    const Batches& batches = frame.scene.batches();
    std::vector<SortedInstance> instances;
    for (const Batches::Batch* batch : batches.sorted()) {
        for (const Range page : batch->pages) {
            for (std::uint32_t slot = page.first; slot < page.first + page.count; ++slot) {
                const Vec4& sphere = batches.sphere(slot);
                const Vec3 center(DVec3(sphere) - request.view.origin);
                if (sphere.w < 0.0f || !touches(request.planes, center, sphere.w)) continue;
                const float depth = dot(center, request.view.forward());
                instances.push_back({batch, slot,
                                     choose_level(frame, *batch, slot, request.view.pixel_size_at(depth - sphere.w)),
                                     depth});
            }
        }
    }
    // Of two at one depth the older is drawn first, so that the parts of a mesh keep their author's order.
    std::ranges::sort(instances, {}, [](const SortedInstance& instance) {
        return std::tuple(instance.batch->state.coverage, -instance.depth, instance.slot);
    });
    return instances;
}

void add_sorted(const FrameContext& frame, const CullRequest& request, std::span<const SortedInstance> instances,
                const RenderTarget& target, const Program& program) {
    const bool is_main = request.view.role == ViewRole::main && !program.wireframe;
    std::vector<std::uint32_t> visible;
    std::vector<shader::IndexedCommand> commands;
    std::vector<std::pair<DrawState, std::uint32_t>> runs;  // of commands
    for (const auto& [batch, slot, level, depth] : instances) {
        const shader::Level& drawn = batch->geometry->levels[level];
        const bool starts_run = runs.empty() || runs.back().first != batch->state;
        if (starts_run) runs.emplace_back(batch->state, 0);
        if (starts_run || commands.back().first_index != drawn.first_index) {
            commands.push_back(
                {drawn.index_count, 0, drawn.first_index, 0, static_cast<std::uint32_t>(visible.size())});
            ++runs.back().second;
        }
        ++commands.back().instance_count;
        visible.push_back(slot);
        if (is_main && batch->state.topology == Topology::triangles)
            frame.stats.triangles.in_view += drawn.index_count / 3;
    }
    if (is_main) frame.stats.objects.in_view += instances.size();
    frame.stats.instances += instances.size();
    frame.stats.draws += commands.size();

    FrameGraph& graph = frame.graph;
    const Slots slots{{"view", graph.upload_value(request.view.record())},
                      {"visible", graph.upload(bytes_of(visible))}};
    graph.add_raster(program.name, target, frame.slots.geometry + slots + program.slots,
                     [&frame, program, runs, culls = request.culls_back_faces,
                      all = graph.upload(bytes_of(commands))](const PassContext& pass) {
                         bind_indices(pass, frame.slots);
                         gpu::BufferRange next = all;
                         for (const auto& [state, count] : runs) {
                             bind_program(pass, frame, program, state, culls && !state.double_sided);
                             pass.commands.draw_indexed({next, count, sizeof(shader::IndexedCommand)});
                             next.offset += count * sizeof(shader::IndexedCommand);
                         }
                     });
}

}  // namespace lambent
