#include "render/raster/solids.h"

#include "render/raster/sorted.h"

namespace lambent {
namespace {

// A pyramid costs by the pixel, and saves by the triangle and by the pixels that are shaded. A light looks down on a
// scene, and less hides from it than from a camera.
bool occlusion_pays(const Rasterizer& raster, const CullRequest& request) {
    const Batches& batches = raster.scene.gpu.batches();
    const std::size_t pixels = request.view.size.area();
    if (!raster.settings.culls_occluded || batches.instance_count < 2) return false;
    return request.view.role == ViewRole::shadow ? batches.triangle_count > 32 * pixels
                                                 : batches.instance_count >= 64 || batches.triangle_count > pixels / 2;
}

gpu::BufferRange from(gpu::BufferRange range, std::uint64_t offset) {
    return {std::move(range.buffer), range.offset + offset, range.size - offset};
}

void draw_group(const PassContext& pass, const Rasterizer& raster, const DrawList& list, std::size_t index,
                const Program& program) {
    const DrawGroup& batches = raster.scene.gpu.batches().layout().groups[index];
    const shader::Group& group = list.groups[index];
    const gpu::BufferRange draws = from(pass[list.draws], group.first_draw * sizeof(shader::Draw));
    const Bytes params = push_constants(shader::DrawParams{group.first_draw, group.culls_back_faces});
    const bool by_tasks = raster.settings.path == GeometryPath::mesh && batches.state.topology == Topology::triangles;
    if (by_tasks) {
        bind_program(pass, raster, program, batches.state, group.culls_back_faces, true);
        pass.commands.push_constants(params);
        pass.commands.draw_meshes({from(draws, offsetof(shader::Draw, tasks)), group.draw_count, sizeof(shader::Draw)});
        if (!batches.may_exceed_tasks) return;
    }
    bind_program(pass, raster, program, batches.state, group.culls_back_faces);
    if (program.interest == Interest::triangle) pass.commands.push_constants(params);
    pass.commands.draw_indexed({draws, group.draw_count, sizeof(shader::Draw)});
    if (list.meshlets && group.command_capacity > 0) {
        const auto [commands, counts] = *list.meshlets;
        pass.commands.draw_indexed({from(pass[commands], group.first_command * sizeof(shader::IndexedCommand)),
                                    group.command_capacity, sizeof(shader::IndexedCommand),
                                    from(pass[counts], index * sizeof(std::uint32_t))});
    }
}

gpu::BufferRange counting_indices(gpu::Device& device, std::uint32_t count) {
    gpu::BufferRange indices = device.scratch(sizeof(std::uint32_t) * count);
    std::ranges::copy(std::views::iota(0u, count), indices.mapped<std::uint32_t>().begin());
    return indices;
}

bool is_wanted(const Program& program, const DrawState& state) {
    if (program.wireframe && state.cut == Cut::cap) return false;
    return state.layered || !program.layered_only;
}

// Clears a sheet's depth, and closes what lies outside the picture.
void add_trim(FrameGraph& graph, const View& view, const Sheet& sheet, ImageId depth) {
    const glm::mat2 pixel_from_uv = inverse(glm::mat2(sheet.uv_from_pixel));
    const Vec2 scale = 2.0f / Vec2(view.size.width, view.size.height);
    const Vec2 half = 0.5f + 0.25f / sheet.sampled_size;  // with room for rounding
    const Vec2 reach =
        1.5f + static_cast<float>(view.size.width + view.size.height) / (sheet.density * sheet.sampled_size);
    const std::array<Vec2, 4> params{scale * (pixel_from_uv * (0.5f - sheet.uv_from_pixel[2])) - 1.0f,
                                     scale * half.x * pixel_from_uv[0], scale * half.y * pixel_from_uv[1], reach};
    graph.add_raster("trim", {.depth = depth, .clears_depth = true}, {}, [params](const PassContext& pass) {
        pass.bind({{"raster/trim.vert"}});
        pass.commands.push_constants(push_constants(params));
        pass.commands.set_state({gpu::DepthTest::write});
        pass.commands.draw(24, 0);
    });
}

std::vector<DrawList> add_batches(FrameGraph& graph, const Rasterizer& raster, const CullRequest& request,
                                  OcclusionHistory* history, RenderTarget target, const Program& program) {
    if (raster.scene.gpu.batches().layout().batches == 0) {
        graph.add_raster(program.name, target, {}, [](const PassContext&) {});
        return {};
    }
    const std::optional<Sheet>& sheet = request.view.sheet;
    if (sheet && sheet->is_trimmed && target.depth && std::exchange(target.clears_depth, false))
        add_trim(graph, request.view, *sheet, *target.depth);
    std::vector<DrawList> lists;
    const auto add_phase = [&](const std::optional<OcclusionPhase>& phase) {
        add_draws(graph, raster, lists.emplace_back(add_culling(graph, raster, request, phase)), target, program);
        target.clears_colors = target.clears_depth = false;
    };
    if (!history || !occlusion_pays(raster, request)) {
        if (history) *history = {};
        add_phase({});
        return lists;
    }

    const std::uint64_t bytes = sizeof(std::uint32_t) * std::bit_ceil(raster.scene.gpu.batches().slot_count());
    if (!history->seen.resource || history->seen.resource->size != bytes)
        *history = {{graph.device.create_buffer(bytes, gpu::Heap::device)}};
    OcclusionPhase phase{graph.import("seen", history->seen), history->is_written && raster.frame.continues && !sheet};
    add_phase(phase);
    phase.pyramid = add_depth_pyramid(graph, request.view, target.depth.value_or(ImageId{}),
                                      target.area.value_or(gpu::Rect{}).corner);
    add_phase(phase);
    graph.on_commit([history] { history->is_written = true; });
    return lists;
}

}  // namespace

GBuffer create_gbuffer(FrameGraph& graph, const Rasterizer& raster, const View& view, bool has_thin) {
    GBuffer gbuffer{graph.create_image("depth", {view.size, gpu::Format::depth32})};
    if (has_thin) gbuffer.thin = graph.create_image("thin g-buffer", {view.size, gpu::Format::rgba16f});
    gbuffer.has_motion = has_thin && shows_motion(raster, view);
    return gbuffer;
}

LitSolids create_lit_solids(FrameGraph& graph, const FrameInfo& frame, const View& view, const Lighting& lighting) {
    const bool traces = lighting.later.diffuse_rays || lighting.later.specular_rays;
    LitSolids lit{graph.create_image("color", {view.size, frame.color_format})};
    if (traces || lighting.later.screen_reflections)
        lit.lobes.specular = graph.create_image("specular lobes", {view.size, gpu::Format::rgba32u});
    if (traces) lit.lobes.diffuse = graph.create_image("diffuse lobes", {view.size, gpu::Format::rgba32u});
    return lit;
}

void add_draws(FrameGraph& graph, const Rasterizer& raster, const DrawList& list, RenderTarget target,
               const Program& program) {
    const auto wants = [&](const auto& some) { return is_wanted(program, some.state); };
    const std::span groups = std::span(raster.scene.gpu.batches().layout().groups).first(list.groups.size());
    if (!target.clears_colors && !target.clears_depth && std::ranges::none_of(groups, wants) &&
        std::ranges::none_of(list.runs, wants))
        return;
    if (list.scissor) target.scissor = list.scissor;
    std::optional<gpu::BufferRange> counting;
    if (program.wireframe && !graph.device.capabilities().wireframe)
        counting = counting_indices(graph.device, raster.scene.gpu.pool().word_count());
    graph.add_raster(program.name, target, program.slots + raster.scene.materials + list.slots + Slots{list.view},
                     [raster, list, program, counting](const PassContext& pass) {
                         pass.commands.set_indices(counting.value_or(pass[raster.scene.pool]));
                         for (std::size_t index = 0; index < list.groups.size(); ++index) {
                             const DrawState& state = raster.scene.gpu.batches().layout().groups[index].state;
                             if ((!list.is_shadow || state.casts_shadows) && is_wanted(program, state))
                                 draw_group(pass, raster, list, index, program);
                         }
                         for (const DrawRun& run : list.runs) {
                             if (!is_wanted(program, run.state)) continue;
                             bind_program(pass, raster, program, run.state, run.culls_back_faces);
                             pass.commands.draw_indexed(run.commands);
                         }
                     });
}

std::vector<DrawList> add_solids(FrameGraph& graph, const Rasterizer& raster, const CullRequest& request,
                                 OcclusionHistory* history, RenderTarget target, const Program& program) {
    std::vector<DrawList> lists = add_batches(graph, raster, request, history, target, program);
    std::vector<SortedInstance> caps = request.cuts.caps;
    std::erase_if(caps, [](const SortedInstance& cap) { return cap.batch->state.is_transparent(); });
    if (caps.empty()) return lists;
    lists.emplace_back(list_instances(graph, raster, request, caps)).scissor = request.cuts.region;
    target.clears_colors = target.clears_depth = false;
    add_draws(graph, raster, lists.back(), target, program);
    return lists;
}

}  // namespace lambent
