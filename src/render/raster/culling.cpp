#include "render/raster/culling.h"

#include "core/math.h"

namespace lambent {
namespace {

gpu::PipelineDesc one_subgroup(const FrameGraph& graph, std::string_view shader) {
    const gpu::Capabilities& device = graph.device.capabilities();
    return {{shader}, {{"subgroup_size", device.subgroups ? device.info.subgroup_size : 1}}};
}

shader::Culling describe(const Rasterizer& raster, const CullRequest& request,
                         const std::optional<OcclusionPhase>& phase) {
    const BatchLayout& layout = raster.scene.gpu.batches().layout();
    shader::Culling culling{.pyramid = phase && phase->pyramid ? phase->pyramid->shape : shader::Pyramid{},
                            .plane_count = static_cast<std::uint32_t>(request.planes.size()),
                            .page_count = layout.pages,
                            .chunk_count = layout.chunks,
                            .phase = !phase           ? shader::phase_only
                                     : phase->pyramid ? shader::phase_late
                                                      : shader::phase_early,
                            .has_history = phase && phase->has_history,
                            .uses_tasks = raster.settings.path == GeometryPath::mesh,
                            .is_shadow = request.view.role == ViewRole::shadow,
                            .counter = request.view.role != ViewRole::main,
                            .allowed_error = raster.settings.detail.allowed_error * request.view.density(),
                            .keeps_one = !request.view.culls};
    std::ranges::copy(request.planes, std::begin(culling.planes));
    return culling;
}

// Does what task shaders would.
void add_meshlet_commands(FrameGraph& graph, const Rasterizer& raster, DrawList& list) {
    const std::uint32_t capacity = raster.scene.gpu.batches().layout().meshlet_commands;
    const BufferId commands = graph.create_buffer("meshlet commands", capacity * sizeof(shader::IndexedCommand));
    // With no indirect count, every command is drawn, so the unused ones must be empty.
    const bool has_counts = graph.device.capabilities().indirect_count;
    if (!has_counts) graph.add_clear(commands);
    const BufferId counts = graph.create_buffer("meshlet counts", list.groups.size() * sizeof(std::uint32_t));
    const Slot groups{"groups", graph.upload(bytes_of(list.groups))};
    graph.add_compute(
        {.name = "cull meshlets",
         .pipeline = one_subgroup(graph, "raster/allot.comp"),
         .slots = raster.scene.batches +
                  Slots{groups, {"draws", list.draws, Mode::modify}, {"command_counts", counts, Mode::write}},
         .groups = list.groups.size()});
    graph.add_compute({.name = "cull meshlets",
                       .pipeline = {{"raster/expand.comp"}},
                       .slots = list.slots + Slots{list.view,
                                                   groups,
                                                   {"command_counts", counts},
                                                   {"commands", commands, has_counts ? Mode::write : Mode::modify}},
                       .params = push_constants(shader::ExpandParams{static_cast<std::uint32_t>(list.groups.size())}),
                       .groups = divide_up(capacity, 64u)});
    list.slots.append_range(Slots{{"", commands}, {"", counts}});
    list.meshlets = {commands, counts};
}

}  // namespace

DepthPyramid add_depth_pyramid(FrameGraph& graph, const View& view, ImageId depth, glm::uvec2 corner) {
    shader::Pyramid shape{};
    glm::uvec2 size = divide_up(glm::uvec2(view.size.width, view.size.height), glm::uvec2(shader::pyramid_tile));
    std::uint32_t texels = 0;
    for (bool is_last = false; !is_last; size = (size + 1u) / 2u) {
        shape.levels[shape.level_count++] = {size, texels, 0};
        texels += size.x * size.y;
        is_last = std::max(size.x, size.y) <= 4;
    }
    const BufferId depths = graph.create_buffer("depth pyramid", texels * sizeof(float));
    graph.add_compute({.name = "depth pyramid",
                       .pipeline = {{"raster/pyramid_base.comp"}},
                       .slots = {slot_of(graph, view), {"depth", depth}, {"pyramid", depths, Mode::write}},
                       .params = push_constants(shader::PyramidParams{corner}),
                       .groups = divide_up(shape.levels[0].x * shape.levels[0].y, 64u)});
    graph.add_compute({.name = "depth pyramid",
                       .pipeline = {{"raster/pyramid_top.comp"}},
                       .slots = {{"shape", graph.upload_value(shape)}, {"pyramid", depths, Mode::modify}}});
    return {depths, shape};
}

DrawList add_culling(FrameGraph& graph, const Rasterizer& raster, const CullRequest& request,
                     const std::optional<OcclusionPhase>& phase) {
    const BatchLayout& layout = raster.scene.gpu.batches().layout();
    const bool is_shadow = request.view.role == ViewRole::shadow;
    const std::string_view name = is_shadow ? "cull shadows" : "cull";
    const Slot culling{"culling", graph.upload_value(describe(raster, request, phase))};
    const Slots common =
        raster.scene.geometry + raster.scene.batches +
        shared(Slots{culling,
                     {"pyramid", phase && phase->pyramid ? std::optional(phase->pyramid->depths) : std::nullopt}});
    const Slot view = slot_of(graph, request.view);

    const BufferId masks = graph.add_zeroed_buffer(
        "masks", sizeof(std::uint32_t) * (layout.pages + layout.chunks) * shader::max_level_count);
    const Slot seen = phase ? Slot{"seen", phase->seen, Mode::modify} : Slot{"seen"};
    graph.add_compute({.name = name,
                       .pipeline = {{"raster/cull.comp"}},
                       .slots = common + Slots{view, seen, {"masks", masks, Mode::modify}},
                       .groups = layout.pages});

    const BufferId visible = graph.create_buffer("visible", layout.slots * sizeof(std::uint32_t));
    const BufferId draws = graph.create_buffer("draws", layout.draws * sizeof(shader::Draw));
    graph.add_compute({.name = name,
                       .pipeline = one_subgroup(graph, "raster/compact.comp"),
                       .slots = raster.scene.batches + Slots{culling,
                                                             {"masks", masks},
                                                             {"visible", visible, Mode::write},
                                                             {"draws", draws, Mode::write},
                                                             {"counts", raster.frame.counts, Mode::modify}},
                       .groups = layout.chunks});

    DrawList list{common + request.cuts.slots + shared(Slots{{"visible", visible}, {"draws", draws}}), view, draws,
                  is_shadow};
    for (const DrawGroup& group : layout.groups) {
        list.groups.emplace_back(group.draws).culls_back_faces = request.culls_back_faces && !group.state.double_sided;
    }
    if (raster.settings.path == GeometryPath::compute && layout.meshlet_commands > 0)
        add_meshlet_commands(graph, raster, list);
    return list;
}

}  // namespace lambent
