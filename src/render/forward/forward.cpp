#include "render/forward/forward.h"

#include "render/diagnostics/records.h"

namespace lambent {
namespace {

Program forward_program(const FrameContext& frame, std::string_view name, const Lights& lights, const Slot& backdrop,
                        std::uint32_t mode) {
    return {name,
            frame.slots.materials + lights.slots + Slots{backdrop},
            "forward/forward.frag",
            Interest::surface,
            lights.sources,
            mode};
}

std::uint32_t mode_for_faces(ViewMode mode) {
    return mode == ViewMode::lit_wireframe ? shader::mode_lit : std::to_underlying(mode);
}

std::pair<Program, RenderTarget> opaque_pass(const FrameContext& frame, const View& view, const Lights& lights,
                                             const Canvas& canvas) {
    Program program = forward_program(frame, "opaque", lights, {"backdrop", frame.blanks.color},
                                      mode_for_faces(mode_of(frame, view)));
    if (!(lights.sources & shader::source_ssr)) return {program, canvas.target()};
    program.fragment_shader = "forward/reflecting.frag";
    return {program, {{canvas.color, canvas.reflectors}, canvas.depth}};
}

}  // namespace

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
    const auto is_layered = [](const DrawGroup& group) { return group.state.layered; };
    if (mode_of(frame, view) == ViewMode::wireframe ||
        (is_deferred && std::ranges::none_of(frame.scene.batches().layout().groups, is_layered)))
        return;
    program.depth = gpu::DepthTest::read;
    program.layered_only = is_deferred;
    for (const DrawList& list : canvas.solids) add_draws(frame, list, target, program);
}

void add_transparent(const FrameContext& frame, const CullRequest& camera, const Lights& lights,
                     std::span<const SortedInstance> instances, const Slot& backdrop, const Canvas& canvas) {
    const ViewMode mode = mode_of(frame, camera.view);
    if (instances.empty() || mode == ViewMode::wireframe) return;
    add_sorted(frame, camera, instances, canvas.target(),
               forward_program(frame, "transparent", lights, backdrop, mode_for_faces(mode)));
}

void add_edges(const FrameContext& frame, const CullRequest& camera, const Lights& lights,
               std::span<const SortedInstance> instances, const Slot& backdrop, const Canvas& canvas) {
    const auto draw = [&](std::uint32_t mode, gpu::DepthTest test) {
        Program program = forward_program(frame, "edges", lights, backdrop, mode);
        program.depth = test;
        program.wireframe = true;
        for (const DrawList& list : canvas.solids) add_draws(frame, list, canvas.target(), program);
        if (!instances.empty()) add_sorted(frame, camera, instances, canvas.target(), program);
    };
    const ViewMode mode = mode_of(frame, camera.view);
    if (mode == ViewMode::wireframe) draw(shader::mode_hidden_edges, gpu::DepthTest::off);
    if (mode == ViewMode::wireframe || mode == ViewMode::lit_wireframe)
        draw(std::to_underlying(mode), gpu::DepthTest::read);
}

}  // namespace lambent
