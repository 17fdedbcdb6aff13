#include "render/features/visibility/visibility.h"

#include "core/math.h"
#include "render/base/view/rectangle.h"
#include "render/features/visibility/records.h"

namespace lambent {

VisibleTriangles add_visibility_buffer(FrameGraph& graph, const Rasterizer& raster, const CullRequest& camera,
                                       OcclusionHistory& history, bool writes_thin) {
    const GBuffer gbuffer = create_gbuffer(graph, raster, camera.view, writes_thin);
    const ImageId triangles = graph.create_image("triangles", {camera.view.size, gpu::Format::rg32u});
    Program program{.name = "visibility",
                    .fragment_shader = "features/visibility/triangles.frag",
                    .interest = Interest::triangle,
                    .vertex_shader = "features/visibility/triangles.vert"};
    RenderTarget target{{triangles}, gbuffer.depth, true, true};
    if (gbuffer.thin) {
        program.fragment_shader = "features/visibility/triangles_and_thin.frag";
        program.carried =
            shader::carries_surface | shader::carries_material | when(gbuffer.has_motion, shader::carries_motion);
        target.colors = {*gbuffer.thin, triangles};
    }
    return {{gbuffer, add_solids(graph, raster, camera, &history, target, program)}, triangles};
}

LitSolids add_visibility_shading(FrameGraph& graph, const SceneResources& scene, const FrameInfo& frame,
                                 const View& view, const Lighting& lighting, ImageId triangles) {
    const LitSolids lit = create_lit_solids(graph, frame, view, lighting);
    graph.add_clear({{lit.color}});
    const Rectangle seen = view.culls ? rectangle_of(view, scene.bounds) & rectangle_of(view) : rectangle_of(view);
    if (seen.empty()) return lit;

    MaterialFeatures all;
    for (const DrawGroup& group : scene.gpu.batches().layout().groups) {
        const MaterialFeatures own = scene.gpu.materials().features(group.state.program, group.state.coverage);
        all = {all.maps | own.maps, all.layers | own.layers};
    }
    const auto [corner, size] = seen.pixels();
    graph.add_compute(
        {.name = "opaque",
         .pipeline = {{"features/visibility/shade.comp"},
                      lighting.constants(~shader::source_height_fog) +
                          gpu::Constants{{"carried", scene.gpu.carried_for(all, nullptr)},
                                         {"possible_maps", all.maps},
                                         {"possible_layers", all.layers},
                                         {"takes_materials_in_turn", graph.is_cpu()}}},
         .slots = scene.geometry + scene.materials + lighting.slots(graph) +
                  Slots{slot_of(graph, view), {"triangles", triangles}, {"color", lit.color, Mode::modify}},
         .params = push_constants(shader::ShadingParams{corner, {size.width, size.height}}),
         .groups = divide_up(size, shader::shading_tile).area()});
    return lit;
}

}  // namespace lambent
