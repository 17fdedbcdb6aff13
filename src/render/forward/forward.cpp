#include "render/forward/forward.h"

namespace lambent {
namespace {

Program forward_program(const FrameContext& frame, std::string_view name, const Lights& lights, const Slot& backdrop) {
    Program program{name, frame.slots.materials + lights.slots + Slots{backdrop}};
    for (const Coverage coverage : {Coverage::opaque, Coverage::masked, Coverage::transmissive, Coverage::blended}) {
        gpu::PipelineDesc& pipeline = program.pipelines[std::to_underlying(coverage)];
        pipeline = material_pipeline(frame, "forward/forward.frag", coverage);
        pipeline.constants[0] |= shader::carries_surface;
        pipeline.constants[4] = lights.sources;
        pipeline.color = frame.color_format;
        pipeline.blend = coverage == Coverage::blended ? gpu::Blend::over : gpu::Blend::none;
    }
    return program;
}

}  // namespace

RenderTarget add_opaque(const FrameContext& frame, const CullRequest& camera, const Lights& lights,
                        OcclusionHistory& history) {
    const ImageId color = frame.graph.create_image("color", {camera.view.size, frame.color_format});
    const ImageId depth = frame.graph.create_image("depth", {camera.view.size, gpu::Format::depth32});
    Program program = forward_program(frame, "opaque", lights, {"backdrop", frame.blanks.color});
    if (!frame.settings.geometry.depth_prepass || frame.scene.batches().layout().batches == 0) {
        add_solids(frame, camera, history, {color, depth, true, true}, program);
        return {color, depth};
    }
    program.depth = gpu::DepthTest::read;
    bool is_first = true;
    for (const DrawList& list : add_solids(frame, camera, history, {.depth = depth, .clears_depth = true},
                                           depth_program(frame, "depth prepass"))) {
        add_draws(frame, list, {color, depth, std::exchange(is_first, false)}, program);
    }
    return {color, depth};
}

void add_transparent(const FrameContext& frame, const CullRequest& camera, const Lights& lights,
                     std::span<const SortedInstance> instances, const Slot& backdrop, const RenderTarget& target) {
    add_sorted(frame, camera, instances, target, forward_program(frame, "transparent", lights, backdrop));
}

}  // namespace lambent
