#include "render/geometry/program.h"

#include <algorithm>

#include "core/math.h"
#include "render/deferred/records.h"
#include "render/lighting/records.h"

namespace lambent {
namespace {

// What the vertices must carry for a surface to be worked out.
std::uint32_t carried_for(const FrameContext& frame, const MaterialFeatures& features, const Shader* code) {
    using namespace shader;
    const auto mentions = [&](std::string_view word) { return code && code->mentions(word); };
    const bool has_frame = (features.maps & (1 << map_normal | 1 << map_clearcoat_normal)) ||
                           (features.layers & layer_anisotropy) || mentions(".tbn");
    return carries_material | frame.scene.carried() | when(code, carries_surface) |
           when(features.maps || code, carries_uv0) |
           when((features.layers & layer_second_uvs) || mentions(".uv1"), carries_uv1) |
           when((features.layers & layer_volume) || mentions(".scale"), carries_scale) |
           when(has_frame, carries_tangents | carries_uv0);
}

gpu::PipelineDesc pipeline_for(const FrameContext& frame, const Program& program, const DrawState& state) {
    const MaterialTable& materials = frame.scene.materials();
    const Shader* code = materials.shader_of(state.program);
    const bool is_masked = state.coverage == Coverage::masked;
    const bool is_stored = program.interest == Interest::stored_surface && !state.layered;
    const bool needs_surface = is_stored || program.interest == Interest::surface || (is_masked && code);

    MaterialFeatures features = materials.features(state.program, state.coverage);
    if (!needs_surface) {
        features.maps &= when(is_masked, 1 << shader::map_base_color);
        features.layers &= when(is_masked, shader::layer_mask | shader::layer_second_uvs);
    }
    const std::uint32_t carried =
        program.carried | when(needs_surface || is_masked, carried_for(frame, features, code)) |
        when(program.interest != Interest::depth, shader::carries_surface | shader::carries_material) |
        when(state.topology == Topology::points, shader::carries_point_size);
    return {.shaders = {"", "", program.interest != Interest::depth || is_masked ? program.fragment_shader : ""},
            .constants = {carried, features.maps, features.layers, frame.is_cpu(),
                          state.is_sorted() ? program.sources & ~shader::source_ssao
                                            : program.sources & ~shader::source_height_fog,
                          program.view_mode, when(is_stored, materials.model_of(state.program))},
            .primitive = state.topology == Topology::lines    ? gpu::Primitive::lines
                         : state.topology == Topology::points ? gpu::Primitive::points
                                                              : gpu::Primitive::triangles,
            .blend = program.glows                         ? gpu::Blend::glow
                     : state.coverage == Coverage::blended ? gpu::Blend::over
                                                           : gpu::Blend::none,
            .clamps_depth = program.clamps_depth,
            .wireframe = program.wireframe,
            .code = needs_surface || state.displaces ? materials.code_of(state.program) : nullptr};
}

}  // namespace

Program depth_program(const FrameContext& frame, std::string_view name) {
    return {name, frame.slots.materials, "material/cutout.frag", Interest::depth};
}

void bind_program(const PassContext& pass, const FrameContext& frame, const Program& program, const DrawState& state,
                  bool culls_back_faces, bool by_tasks) {
    gpu::PipelineDesc pipeline = pipeline_for(frame, program, state);
    pipeline.shaders[0] = by_tasks ? "geometry/meshlets.task" : program.vertex_shader;
    pipeline.shaders[1] = by_tasks ? "geometry/meshlets.mesh" : "";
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
