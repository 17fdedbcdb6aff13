#include "render/raster/sorted.h"

#include "core/math.h"

namespace lambent {
namespace {

std::uint32_t choose_level(const Rasterizer& raster, const Batches::Batch& batch, std::uint32_t slot,
                           float pixel_size) {
    const float scale = longest_axis(raster.scene.gpu.batches().instance(slot).axes) *
                        raster.scene.gpu.pool().record(batch.record).error_scale;
    std::uint32_t level = 0;
    while (level + 1 < batch.level_count &&
           batch.geometry->levels[level + 1].error * scale < raster.settings.detail.allowed_error * pixel_size)
        ++level;
    return level;
}

}  // namespace

std::vector<SortedInstance> cull_instances(const Rasterizer& raster, const CullRequest& request,
                                           std::span<const Batches::Batch* const> batches) {
    std::vector<SortedInstance> instances;
    for (const Batches::Batch* batch : batches) {
        for (const Range page : batch->pages) {
            for (std::uint32_t slot = page.first; slot < page.first + page.count; ++slot) {
                const Vec4& sphere = raster.scene.gpu.batches().sphere(slot);
                const Vec3 center(DVec3(sphere) - request.view.origin);
                if (sphere.w < 0.0f || !touches(request.planes, center, sphere.w)) continue;
                const float depth = dot(center, request.view.forward());
                const float pixel_size = request.view.density() * request.view.pixel_size_at(depth - sphere.w);
                instances.push_back({batch, slot, choose_level(raster, *batch, slot, pixel_size), depth});
            }
        }
    }
    return instances;
}

void sort_instances(std::vector<SortedInstance>& instances) {
    // Of two at one depth the older is drawn first, so that the parts of a mesh keep their author's order.
    std::ranges::sort(instances, {}, [](const SortedInstance& instance) {
        return std::tuple(instance.batch->state.coverage, -instance.depth, instance.slot);
    });
}

DrawList list_instances(FrameGraph& graph, const Rasterizer& raster, const CullRequest& request,
                        std::span<const SortedInstance> instances) {
    if (instances.empty()) return {};
    constexpr std::uint32_t stride = sizeof(shader::IndexedCommand);
    const gpu::BufferRange visible = graph.device.scratch(instances.size() * sizeof(std::uint32_t));
    const gpu::BufferRange room = graph.device.scratch(instances.size() * stride);
    DrawList list{.slots = raster.scene.geometry + request.cuts.slots + shared(Slots{{"visible", visible}}),
                  .view = slot_of(graph, request.view)};

    const bool is_left_handed = determinant(request.view.axes) < 0.0f;  // as half the faces of a lamp's cube are
    std::vector<shader::IndexedCommand> commands;
    for (std::uint32_t place = 0; const auto& [batch, slot, level, depth] : instances) {
        DrawState state = batch->state;
        state.mirrored ^= is_left_handed;
        const shader::Level& drawn = batch->geometry->levels[level];
        const bool starts_run = list.runs.empty() || list.runs.back().state != state;
        if (starts_run) {
            const std::uint64_t used = commands.size() * stride;
            list.runs.push_back({state,
                                 {{room.buffer, room.offset + used, room.size - used}, 0, stride},
                                 state.cut == Cut::cap || (request.culls_back_faces && !state.double_sided)});
        }
        if (starts_run || commands.back().first_index != drawn.first_index) {
            commands.push_back({drawn.index_count, 0, drawn.first_index, 0, place});
            ++list.runs.back().commands.count;
        }
        ++commands.back().instance_count;
        visible.mapped<std::uint32_t>()[place++] = slot;
    }
    std::ranges::copy(commands, room.mapped<shader::IndexedCommand>().begin());
    raster.stats.instances += instances.size();
    raster.stats.draws += commands.size();
    return list;
}

}  // namespace lambent
