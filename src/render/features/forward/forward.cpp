#include "render/features/forward/forward.h"

#include "core/math.h"
#include "render/raster/view_mode_records.h"

namespace lambent {
namespace {

std::pair<Program, RenderTarget> opaque_pass(FrameGraph& graph, const Lighting& lighting, ViewMode mode,
                                             const LitSolids& lit, ImageId depth) {
    Program program = forward_program(graph, "opaque", lighting, mode);
    RenderTarget target{{lit.color}, depth};
    if (lit.lobes.specular) {
        program.fragment_shader = "features/forward/reflecting.frag";
        target.colors.push_back(*lit.lobes.specular);
    }
    if (lit.lobes.diffuse) {
        program.fragment_shader = "features/forward/exporting.frag";
        target.colors.push_back(*lit.lobes.diffuse);
    }
    return {program, target};
}

}  // namespace

Solids add_prepass(FrameGraph& graph, const Rasterizer& raster, const CullRequest& camera, OcclusionHistory& history,
                   bool writes_thin) {
    const GBuffer gbuffer = create_gbuffer(graph, raster, camera.view, writes_thin);
    Program program = depth_program("prepass");
    RenderTarget target{{}, gbuffer.depth, true, true};
    if (gbuffer.thin) {
        program.fragment_shader = "features/forward/prepass.frag";
        program.interest = Interest::shape;
        program.carried = when(gbuffer.has_motion, shader::carries_motion);
        target.colors = {*gbuffer.thin};
    }
    return {gbuffer, add_solids(graph, raster, camera, &history, target, program)};
}

std::pair<Solids, LitSolids> add_opaque(FrameGraph& graph, const Rasterizer& raster, const CullRequest& camera,
                                        const Lighting& lighting, ViewMode mode, OcclusionHistory& history) {
    const LitSolids lit = create_lit_solids(graph, raster.frame, camera.view, lighting);
    const GBuffer gbuffer = create_gbuffer(graph, raster, camera.view, false);
    auto [program, target] = opaque_pass(graph, lighting, mode, lit, gbuffer.depth);
    target.clears_colors = target.clears_depth = true;
    return {{gbuffer, add_solids(graph, raster, camera, &history, target, program)}, lit};
}

LitSolids add_opaque_shading(FrameGraph& graph, const Rasterizer& raster, const View& view, const Solids& solids,
                             const Lighting& lighting, ViewMode mode) {
    const LitSolids lit = create_lit_solids(graph, raster.frame, view, lighting);
    auto [program, target] = opaque_pass(graph, lighting, mode, lit, solids.gbuffer.depth);
    graph.add_clear({target.colors});
    if (mode == ViewMode::wireframe) return lit;
    program.depth = gpu::DepthTest::read;
    for (const DrawList& list : solids.lists) add_draws(graph, raster, list, target, program);
    return lit;
}

void add_layered_materials(FrameGraph& graph, const Rasterizer& raster, const Solids& solids, const Lighting& lighting,
                           const LitSolids& target) {
    auto [program, images] = opaque_pass(graph, lighting, ViewMode::lit, target, solids.gbuffer.depth);
    program.depth = gpu::DepthTest::read;
    program.layered_only = true;
    for (const DrawList& list : solids.lists) add_draws(graph, raster, list, images, program);
}

void add_edges(FrameGraph& graph, const Rasterizer& raster, std::span<const DrawList> lists, const Lighting& lighting,
               ViewMode mode, const RenderTarget& target) {
    const auto draw = [&](std::uint32_t shown, gpu::DepthTest test) {
        Program program = forward_program(graph, "edges", lighting, mode);
        program.view_mode = shown;
        program.depth = test;
        program.wireframe = true;
        for (const DrawList& list : lists) add_draws(graph, raster, list, target, program);
    };
    if (mode == ViewMode::wireframe) draw(shader::mode_hidden_edges, gpu::DepthTest::off);
    draw(std::to_underlying(mode), gpu::DepthTest::read);
}

}  // namespace lambent
