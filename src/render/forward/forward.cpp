#include "render/forward/forward.h"

#include "render/diagnostics/records.h"

namespace lambent {
namespace {

Program program_in_mode(const FrameContext& frame, std::string_view name, const Lights& lights, std::uint32_t mode) {
    return {name, frame.slots.materials + lights.slots, "forward/forward.frag", Interest::surface, lights.sources,
            mode};
}

std::pair<Program, RenderTarget> opaque_pass(const FrameContext& frame, const View& view, const Lights& lights,
                                             const Canvas& canvas) {
    Program program = forward_program(frame, "opaque", view, lights);
    if (lights.sources & (shader::source_diffuse_rays | shader::source_specular_rays)) {
        program.fragment_shader = "forward/exporting.frag";
        return {program, {{canvas.color, canvas.reflectors, canvas.diffusers}, canvas.depth}};
    }
    if (!(lights.sources & shader::source_ssr)) return {program, canvas.target()};
    program.fragment_shader = "forward/reflecting.frag";
    return {program, {{canvas.color, canvas.reflectors}, canvas.depth}};
}

}  // namespace

Program forward_program(const FrameContext& frame, std::string_view name, const View& view, const Lights& lights) {
    const ViewMode mode = mode_of(frame, view);
    return program_in_mode(
        frame, name, lights,
        std::to_underlying(mode == ViewMode::lit_wireframe || shows_field(mode) ? ViewMode::lit : mode));
}

void add_opaque(const FrameContext& frame, const CullRequest& camera, const Lights& lights, OcclusionHistory& history,
                Canvas& canvas) {
    auto [program, target] = opaque_pass(frame, camera.view, lights, canvas);
    target.clears_colors = target.clears_depth = true;
    canvas.solids = add_solids(frame, camera, &history, target, program);
}

void add_opaque_again(const FrameContext& frame, const View& view, const Lights& lights, const Canvas& canvas,
                      bool is_deferred) {
    auto [program, target] = opaque_pass(frame, view, lights, canvas);
    if (!is_deferred)
        frame.graph.add_raster("clear", {.colors = target.colors, .clears_colors = true}, {},
                               [](const PassContext&) {});
    if (mode_of(frame, view) == ViewMode::wireframe) return;
    program.depth = gpu::DepthTest::read;
    program.layered_only = is_deferred;
    for (const DrawList& list : canvas.solids) add_draws(frame, list, target, program);
}

void add_edges(const FrameContext& frame, const View& view, const Lights& lights, std::span<const DrawList> transparent,
               const Canvas& canvas) {
    const auto draw = [&](std::uint32_t mode, gpu::DepthTest test) {
        Program program = program_in_mode(frame, "edges", lights, mode);
        program.depth = test;
        program.wireframe = true;
        for (const DrawList& list : canvas.solids) add_draws(frame, list, canvas.target(), program);
        for (const DrawList& list : transparent) add_draws(frame, list, canvas.target(), program);
    };
    const ViewMode mode = mode_of(frame, view);
    if (mode == ViewMode::wireframe) draw(shader::mode_hidden_edges, gpu::DepthTest::off);
    if (mode == ViewMode::wireframe || mode == ViewMode::lit_wireframe)
        draw(std::to_underlying(mode), gpu::DepthTest::read);
}

}  // namespace lambent
