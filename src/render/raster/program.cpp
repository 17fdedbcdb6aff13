#include "render/raster/program.h"

#include <algorithm>

#include "core/math.h"
#include "render/raster/view_mode_records.h"

namespace lambent {
namespace {

static_assert(std::to_underlying(ViewMode::reflections) == shader::mode_reflections);

gpu::Primitive primitive_of(Topology topology, const gpu::Capabilities& device) {
    if (topology == Topology::points && !device.point_sizes) return gpu::Primitive::triangles;
    return topology == Topology::lines    ? gpu::Primitive::lines
           : topology == Topology::points ? gpu::Primitive::points
                                          : gpu::Primitive::triangles;
}

// An opaque surface gets its height fog from a later pass, and a transparent one has nothing that comes of the depth
// buffer.
std::uint32_t sources_for(const Program& program, const DrawState& state) {
    const bool fogs_itself = state.is_transparent() && !program.draws_solid_parts;
    return program.sources &
           ~when(state.is_transparent(), shader::source_ssao | shader::source_diffuse_rays |
                                             shader::source_specular_rays | shader::source_traced_shadows |
                                             shader::source_caustics) &
           ~when(!fogs_itself, shader::source_height_fog);
}

gpu::PipelineDesc pipeline_for(gpu::Device& device, const Rasterizer& raster, const Program& program,
                               const DrawState& state) {
    using namespace shader;
    const MaterialTable& materials = raster.scene.gpu.materials();
    const CompiledShader* code = materials.shader_of(state.program);
    MaterialFeatures features = materials.features(state.program, state.coverage);

    const bool has_holes = (features.layers & (layer_mask | layer_blend)) || (code && code->usage.discards);
    const bool is_stored = program.interest == Interest::stored_surface && !state.layered;
    const bool needs_surface = is_stored || program.interest == Interest::surface || (has_holes && code);
    const bool needs_position = program.interest > Interest::triangle || state.cut != Cut::none;
    if (!needs_surface) {
        features.maps &= when(has_holes, 1 << map_base_color);
        features.layers &= when(has_holes, layer_mask | layer_blend | layer_second_uvs);
    }
    const bool finds_edges = program.wireframe && !device.capabilities().wireframe;
    const std::uint32_t carried =
        program.carried |
        when(finds_edges, pulls_indices | when(state.topology == Topology::triangles, carries_corner)) |
        when(needs_surface || has_holes, raster.scene.gpu.carried_for(features, code)) |
        when(needs_position, carries_surface | carries_material) | when(state.cut != Cut::none, carries_cut) |
        when(state.topology == Topology::points, carries_point_size) |
        when(state.coverage == Coverage::masked, lifted_once) | when(state.coverage == Coverage::blended, lifted_twice);
    const std::uint32_t own_program = when(needs_surface || state.displaces, state.program);
    const bool has_fragments = program.interest != Interest::depth || needs_position || has_holes;
    return {.shaders = {"", "", has_fragments ? program.fragment_shader : ""},
            .constants = shared(gpu::Constants{
                             {"carried", carried},
                             {"possible_maps", features.maps},
                             {"possible_layers", features.layers},
                             {"lanes_share_material", device.capabilities().info.is_cpu},
                             {"sources", sources_for(program, state)},
                             {"view_mode", program.view_mode},
                             {"model", when(is_stored, materials.model_of(state.program))},
                             {"tests_own_depth", state.cut == Cut::cap && program.depth != gpu::DepthTest::write}}) +
                         program.constants,
            .primitive = primitive_of(state.topology, device.capabilities()),
            .blend = program.blend.value_or(features.layers & layer_blend ? gpu::Blend::over : gpu::Blend::none),
            .clamps_depth = program.clamps_depth || state.cut == Cut::cap,
            .wireframe = program.wireframe && !finds_edges,
            .code = state.cut == Cut::none ? materials.code_of(own_program)
                                           : raster.cutters.code_for(device, materials, own_program, state.cut)};
}

}  // namespace

Program depth_program(std::string_view name) {
    return {name, {}, "raster/cutout.frag", Interest::depth};
}

Program forward_program(FrameGraph& graph, std::string_view name, const Lighting& lighting, ViewMode mode) {
    // These modes draw over the lit picture, or replace it later.
    const bool is_lit = mode == ViewMode::lit_wireframe || mode == ViewMode::surfels || mode == ViewMode::irradiance;
    return {name,
            lighting.slots(graph),
            "raster/forward.frag",
            Interest::surface,
            lighting.sources(),
            static_cast<std::uint32_t>(is_lit ? ViewMode::lit : mode)};
}

void bind_program(const PassContext& pass, const Rasterizer& raster, const Program& program, const DrawState& state,
                  bool culls_back_faces, bool by_tasks) {
    gpu::PipelineDesc pipeline = pipeline_for(pass.device, raster, program, state);
    pipeline.shaders[0] = by_tasks ? "raster/meshlets.task" : program.vertex_shader;
    pipeline.shaders[1] = by_tasks ? "raster/meshlets.mesh" : "";
    pass.bind(pipeline);
    const bool hides = state.coverage < Coverage::blended || program.draws_solid_parts;
    const bool has_faces = state.topology == Topology::triangles;
    pass.commands.set_state({hides ? program.depth : std::min(program.depth, gpu::DepthTest::read),
                             has_faces && culls_back_faces, has_faces && state.mirrored != (state.cut == Cut::cap)});
}

}  // namespace lambent
