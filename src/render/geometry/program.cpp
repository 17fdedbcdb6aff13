#include "render/geometry/program.h"

#include <algorithm>

#include "core/math.h"
#include "render/deferred/records.h"
#include "render/lighting/records.h"

namespace lambent {
namespace {

gpu::Primitive primitive_of(Topology topology) {
    return topology == Topology::lines    ? gpu::Primitive::lines
           : topology == Topology::points ? gpu::Primitive::points
                                          : gpu::Primitive::triangles;
}

// An opaque surface gets its height fog from a later pass, and a transparent one has nothing that comes of the depth
// buffer.
std::uint32_t sources_for(const Program& program, const DrawState& state) {
    const bool fogs_itself = state.is_transparent() && !(program.variant & shader::variant_solid_parts);
    return program.sources &
           ~when(state.is_transparent(), shader::source_ssao | shader::source_diffuse_rays |
                                             shader::source_specular_rays | shader::source_traced_shadows |
                                             shader::source_caustics) &
           ~when(!fogs_itself, shader::source_height_fog);
}

gpu::PipelineDesc pipeline_for(const FrameContext& frame, const Program& program, const DrawState& state) {
    using namespace shader;
    const MaterialTable& materials = frame.scene.materials();
    const Shader* code = materials.shader_of(state.program);
    MaterialFeatures features = materials.features(state.program, state.coverage);

    const bool has_holes = (features.layers & (layer_mask | layer_blend)) || (code && code->mentions("discard"));
    const bool is_stored = program.interest == Interest::stored_surface && !state.layered;
    const bool needs_surface = is_stored || program.interest == Interest::surface || (has_holes && code);
    const bool needs_position = program.interest != Interest::depth || state.cut != Cut::none;
    if (!needs_surface) {
        features.maps &= when(has_holes, 1 << map_base_color);
        features.layers &= when(has_holes, layer_mask | layer_blend | layer_second_uvs);
    }
    const std::uint32_t carried =
        program.carried | when(needs_surface || has_holes, carried_for(frame, features, code)) |
        when(needs_position, carries_surface | carries_material) | when(state.cut != Cut::none, carries_cut) |
        when(state.topology == Topology::points, carries_point_size) |
        when(state.coverage == Coverage::masked, lifted_once) | when(state.coverage == Coverage::blended, lifted_twice);
    const std::uint32_t own_program = when(needs_surface || state.displaces, state.program);
    return {.shaders = {"", "", needs_position || has_holes ? program.fragment_shader : ""},
            .constants = {carried, features.maps, features.layers, frame.is_cpu(), sources_for(program, state),
                          program.view_mode, when(is_stored, materials.model_of(state.program)),
                          program.variant | when(state.cut == Cut::cap && program.depth != gpu::DepthTest::write,
                                                 variant_tests_depth)},
            .primitive = primitive_of(state.topology),
            .blend = program.blend.value_or(features.layers & layer_blend ? gpu::Blend::over : gpu::Blend::none),
            .clamps_depth = program.clamps_depth || state.cut == Cut::cap,
            .wireframe = program.wireframe,
            .code = state.cut == Cut::none
                        ? materials.code_of(own_program)
                        : frame.scene.cutters().code_for(frame.graph.device, materials, own_program, state.cut)};
}

}  // namespace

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

Program depth_program(const FrameContext& frame, std::string_view name) {
    return {name, frame.slots.materials, "material/cutout.frag", Interest::depth};
}

void bind_program(const PassContext& pass, const FrameContext& frame, const Program& program, const DrawState& state,
                  bool culls_back_faces, bool by_tasks) {
    gpu::PipelineDesc pipeline = pipeline_for(frame, program, state);
    pipeline.shaders[0] = by_tasks ? "geometry/meshlets.task" : program.vertex_shader;
    pipeline.shaders[1] = by_tasks ? "geometry/meshlets.mesh" : "";
    pass.bind(pipeline);
    const bool hides = state.coverage < Coverage::blended || (program.variant & shader::variant_solid_parts);
    pass.commands.set_state({hides ? program.depth : std::min(program.depth, gpu::DepthTest::read), culls_back_faces,
                             state.mirrored != (state.cut == Cut::cap)});
}

void bind_indices(const PassContext& pass, const SceneSlots& slots) {
    pass.commands.set_indices(
        pass[std::get<BufferId>(std::ranges::find(slots.geometry, "pool", &Slot::name)->resource)]);
}

}  // namespace lambent
