#include "render/geometry/solids.h"

#include "render/geometry/sorted.h"

namespace lambent {
namespace {

// A pyramid costs by the pixel, and saves by the triangle and by the pixels that are shaded. A light looks down on a
// scene, and less hides from it than from a camera.
bool occlusion_pays(const FrameContext& frame, const CullRequest& request) {
    const Batches& batches = frame.scene.batches();
    const std::size_t pixels = request.view.size.area();
    if (!frame.settings.geometry.occlusion || batches.instance_count < 2) return false;
    return request.view.role == ViewRole::shadow ? batches.triangle_count > 32 * pixels
                                                 : batches.instance_count >= 64 || batches.triangle_count > pixels / 2;
}

gpu::BufferRange from(gpu::BufferRange range, std::uint64_t offset) {
    return {std::move(range.buffer), range.offset + offset, range.size - offset};
}

void draw_group(const PassContext& pass, const FrameContext& frame, const DrawList& list, std::size_t index,
                const Program& program) {
    const DrawGroup& batches = frame.scene.batches().layout().groups[index];
    const shader::Group& group = list.groups[index];
    const gpu::BufferRange draws = from(pass[list.draws], group.first_draw * sizeof(shader::Draw));
    const bool by_tasks = frame.path == GeometryPath::mesh && batches.state.topology == Topology::triangles;
    if (by_tasks) {
        bind_program(pass, frame, program, batches.state, group.culls_back_faces, true);
        pass.commands.push_constants(push_constants(shader::DrawParams{group.first_draw, group.culls_back_faces}));
        pass.commands.draw_meshes({from(draws, offsetof(shader::Draw, tasks)), group.draw_count, sizeof(shader::Draw)});
        if (!batches.may_exceed_tasks) return;
    }
    bind_program(pass, frame, program, batches.state, group.culls_back_faces);
    pass.commands.draw_indexed({draws, group.draw_count, sizeof(shader::Draw)});
    if (list.meshlets && group.command_capacity > 0) {
        const auto [commands, counts] = *list.meshlets;
        pass.commands.draw_indexed({from(pass[commands], group.first_command * sizeof(shader::IndexedCommand)),
                                    group.command_capacity, sizeof(shader::IndexedCommand),
                                    from(pass[counts], index * sizeof(std::uint32_t))});
    }
}

bool is_wanted(const Program& program, const DrawState& state) {
    if (program.wireframe && state.cut == Cut::cap) return false;
    return state.layered || !program.layered_only;
}

std::vector<DrawList> add_batches(const FrameContext& frame, const CullRequest& request, OcclusionHistory* history,
                                  RenderTarget target, const Program& program) {
    FrameGraph& graph = frame.graph;
    if (frame.scene.batches().layout().batches == 0) {
        graph.add_raster(program.name, target, {}, [](const PassContext&) {});
        return {};
    }
    std::vector<DrawList> lists;
    const auto add_phase = [&](const std::optional<OcclusionPhase>& phase) {
        add_draws(frame, lists.emplace_back(add_culling(frame, request, phase)), target, program);
        target.clears_colors = target.clears_depth = false;
    };
    if (!history || !occlusion_pays(frame, request)) {
        if (history) *history = {};
        add_phase({});
        return lists;
    }

    const std::uint64_t bytes = sizeof(std::uint32_t) * std::bit_ceil(frame.scene.batches().slot_count());
    if (!history->seen.resource || history->seen.resource->size != bytes)
        *history = {{graph.device.create_buffer(bytes, gpu::Heap::device)}};
    OcclusionPhase phase{graph.import("seen", history->seen), history->is_written && frame.continues};
    add_phase(phase);
    phase.pyramid = add_depth_pyramid(graph, request.view, target.depth.value_or(ImageId{}),
                                      target.area.value_or(gpu::Rect{}).corner);
    add_phase(phase);
    graph.on_commit([history] { history->is_written = true; });
    return lists;
}

}  // namespace

void add_draws(const FrameContext& frame, const DrawList& list, RenderTarget target, const Program& program) {
    const auto wants = [&](const auto& some) { return is_wanted(program, some.state); };
    const std::span groups = std::span(frame.scene.batches().layout().groups).first(list.groups.size());
    if (!target.clears_colors && !target.clears_depth && std::ranges::none_of(groups, wants) &&
        std::ranges::none_of(list.runs, wants))
        return;
    if (list.scissor) target.scissor = list.scissor;
    frame.graph.add_raster(program.name, target, program.slots + list.slots,
                           [&frame, list, program](const PassContext& pass) {
                               bind_indices(pass, frame.slots);
                               for (std::size_t index = 0; index < list.groups.size(); ++index) {
                                   const DrawState& state = frame.scene.batches().layout().groups[index].state;
                                   if ((!list.is_shadow || state.casts_shadows) && is_wanted(program, state))
                                       draw_group(pass, frame, list, index, program);
                               }
                               for (const DrawRun& run : list.runs) {
                                   if (!is_wanted(program, run.state)) continue;
                                   bind_program(pass, frame, program, run.state, run.culls_back_faces);
                                   pass.commands.draw_indexed(run.commands);
                               }
                           });
}

std::vector<DrawList> add_solids(const FrameContext& frame, const CullRequest& request, OcclusionHistory* history,
                                 RenderTarget target, const Program& program) {
    std::vector<DrawList> lists = add_batches(frame, request, history, target, program);
    std::vector<SortedInstance> caps = request.cuts.caps;
    std::erase_if(caps, [](const SortedInstance& cap) { return cap.batch->state.is_transparent(); });
    if (caps.empty()) return lists;
    lists.emplace_back(list_instances(frame, request, caps)).scissor = request.cuts.region;
    target.clears_colors = target.clears_depth = false;
    add_draws(frame, lists.back(), target, program);
    return lists;
}

}  // namespace lambent
