#include "render/forward/forward.h"

#include "render/diagnostics/records.h"

namespace lambent {
namespace {

Program forward_program(const FrameContext& frame, std::string_view name, const Lights& lights, const Slot& backdrop,
                        std::uint32_t mode) {
    Program program{name, frame.slots.materials + lights.slots + Slots{backdrop}};
    for (const Coverage coverage : {Coverage::opaque, Coverage::masked, Coverage::transmissive, Coverage::blended}) {
        gpu::PipelineDesc& pipeline = program.pipelines[std::to_underlying(coverage)];
        pipeline = material_pipeline(frame, "forward/forward.frag", coverage);
        pipeline.constants[0] |= shader::carries_surface;
        pipeline.constants[4] =
            coverage >= Coverage::transmissive ? lights.sources : lights.sources & ~shader::source_height_fog;
        pipeline.constants[5] = mode;
        pipeline.color = frame.color_format;
        pipeline.blend = coverage == Coverage::blended ? gpu::Blend::over : gpu::Blend::none;
    }
    return program;
}

std::uint32_t mode_for_faces(ViewMode mode) {
    return mode == ViewMode::lit_wireframe ? shader::mode_lit : std::to_underlying(mode);
}

}  // namespace

Canvas add_opaque(const FrameContext& frame, const CullRequest& camera, const Lights& lights,
                  OcclusionHistory& history) {
    const ImageId color = frame.graph.create_image("color", {camera.view.size, frame.color_format});
    const ImageId depth = frame.graph.create_image("depth", {camera.view.size, gpu::Format::depth32});
    const ViewMode mode = mode_of(frame, camera.view);
    Program program = forward_program(frame, "opaque", lights, {"backdrop", frame.blanks.color}, mode_for_faces(mode));
    if (!frame.settings.geometry.depth_prepass && mode != ViewMode::wireframe)
        return {color, depth, add_solids(frame, camera, &history, {color, depth, true, true}, program)};

    Canvas canvas{color, depth,
                  add_solids(frame, camera, &history, {.depth = depth, .clears_depth = true},
                             depth_program(frame, "depth prepass"))};
    frame.graph.add_raster("clear", {.color = color, .clears_color = true}, {}, [](const PassContext&) {});
    if (mode == ViewMode::wireframe) return canvas;
    program.depth = gpu::DepthTest::read;
    for (const DrawList& list : canvas.solids) add_draws(frame, list, canvas.target(), program);
    return canvas;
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
        for (gpu::PipelineDesc& pipeline : program.pipelines) pipeline.wireframe = true;
        for (const DrawList& list : canvas.solids) add_draws(frame, list, canvas.target(), program);
        if (!instances.empty()) add_sorted(frame, camera, instances, canvas.target(), program);
    };
    const ViewMode mode = mode_of(frame, camera.view);
    if (mode == ViewMode::wireframe) draw(shader::mode_hidden_edges, gpu::DepthTest::off);
    if (mode == ViewMode::wireframe || mode == ViewMode::lit_wireframe)
        draw(std::to_underlying(mode), gpu::DepthTest::read);
}

}  // namespace lambent
