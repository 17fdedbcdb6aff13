#include "render/geometry/program.h"

#include <algorithm>

namespace lambent {

gpu::PipelineDesc material_pipeline(const FrameContext& frame, std::string_view fragment_shader, Coverage coverage,
                                    std::uint32_t maps) {
    using namespace shader;
    MaterialFeatures features = frame.scene.materials().features(coverage);
    features.maps &= maps;
    const auto when = [](std::uint32_t present, std::uint32_t bits) { return present ? bits : 0; };
    const std::uint32_t carried =
        carries_material | frame.scene.carried() | when(features.maps, carries_uv0) |
        when(features.layers & layer_second_uvs, carries_uv1) | when(features.layers & layer_volume, carries_scale) |
        when((features.maps & (1 << map_normal | 1 << map_clearcoat_normal)) | (features.layers & layer_anisotropy),
             carries_tangents | carries_uv0);
    const bool is_cpu = frame.graph.device.capabilities().info.is_cpu;
    return {.shaders = {"", "", fragment_shader},
            .constants = {carried, features.maps, features.layers, is_cpu},
            .depth = gpu::Format::depth32};
}

Program depth_program(const FrameContext& frame, std::string_view name) {
    gpu::PipelineDesc cutout =
        material_pipeline(frame, "material/cutout.frag", Coverage::masked, 1 << shader::map_base_color);
    cutout.constants[0] &= ~(shader::carries_tangents | shader::carries_scale);
    cutout.constants[2] &= shader::layer_mask | shader::layer_second_uvs;
    return {name, frame.slots.materials, {gpu::PipelineDesc{.depth = gpu::Format::depth32}, cutout}};
}

void bind_program(const PassContext& pass, const Program& program, const DrawState& state, bool culls_back_faces,
                  bool by_tasks) {
    gpu::PipelineDesc pipeline = program.pipelines[std::to_underlying(state.coverage)];
    pipeline.shaders[0] = by_tasks ? "geometry/meshlets.task" : "geometry/indexed.vert";
    pipeline.shaders[1] = by_tasks ? "geometry/meshlets.mesh" : "";
    if (state.topology == Topology::lines) pipeline.primitive = gpu::Primitive::lines;
    if (state.topology == Topology::points) {
        pipeline.primitive = gpu::Primitive::points;
        pipeline.constants[0] |= shader::carries_point_size;
    }
    pass.bind(pipeline);
    pass.commands.set_state(
        {state.coverage == Coverage::blended ? std::min(program.depth, gpu::DepthTest::read) : program.depth,
         culls_back_faces, state.mirrored});
}

void bind_indices(const PassContext& pass, const SceneSlots& slots) {
    pass.commands.set_indices(
        pass[std::get<BufferId>(std::ranges::find(slots.geometry, "pool", &Slot::name)->resource)]);
}

}  // namespace lambent
