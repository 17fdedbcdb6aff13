#include "render/features/deferred/deferred.h"

#include "core/math.h"
#include "render/features/deferred/records.h"

namespace lambent {

StoredSurfaces add_gbuffer(FrameGraph& graph, const Rasterizer& raster, const CullRequest& camera,
                           const Lighting& lighting, OcclusionHistory& history) {
    const GBuffer gbuffer = create_gbuffer(graph, raster, camera.view, true);
    const ImageId first = graph.create_image("g-buffer", {camera.view.size, gpu::Format::rgba32u});
    const ImageId second = graph.create_image("g-buffer", {camera.view.size, gpu::Format::rgba32u});
    Program program{"g-buffer", lighting.slots(graph), "features/deferred/gbuffer.frag", Interest::stored_surface,
                    lighting.sources()};
    program.carried = when(gbuffer.has_motion, shader::carries_motion);
    const RenderTarget target{{gbuffer.thin.value_or(ImageId{}), first, second}, gbuffer.depth, true, true};
    return {{gbuffer, add_solids(graph, raster, camera, &history, target, program)}, {first, second}};
}

LitSolids add_deferred_lighting(FrameGraph& graph, const SceneResources& scene, const FrameInfo& frame,
                                const View& view, const Lighting& lighting, const StoredSurfaces& surfaces) {
    const MaterialTable& materials = scene.gpu.materials();
    std::map<std::uint32_t, std::uint32_t> programs{{shader::model_standard, 0}};  // by model
    for (const DrawGroup& group : scene.gpu.batches().layout().groups) {
        if (!group.state.layered) programs.try_emplace(materials.model_of(group.state.program), group.state.program);
    }
    const LitSolids lit = create_lit_solids(graph, frame, view, lighting);
    // A storage image cannot be blank.
    const ImageId lobes =
        lit.lobes.specular ? *lit.lobes.specular : graph.create_image("unused", {{1, 1}, gpu::Format::rgba32u});
    const Slots slots = scene.geometry + scene.materials + lighting.slots(graph) +
                        Slots{slot_of(graph, view),
                              {"depth", surfaces.solids.gbuffer.depth},
                              {"thin", surfaces.solids.gbuffer.thin},
                              {"first", surfaces.materials[0]},
                              {"second", surfaces.materials[1]}};
    for (const auto& [model, program] : programs) {
        const Mode mode = model == shader::model_standard ? Mode::write : Mode::modify;
        graph.add_compute(
            {.name = "deferred lighting",
             .pipeline = {.shaders = {"features/deferred/lighting.comp"},
                          .constants = lighting.constants(~shader::source_height_fog) +
                                       gpu::Constants{{"lanes_share_material", graph.is_cpu()}, {"model", model}},
                          .code = materials.code_of(program)},
             .slots = slots + Slots{{"color", lit.color, mode}, {"specular_lobes", lobes, mode}},
             .groups = divide_up(view.size, shader::lighting_tile).area()});
    }
    return lit;
}

}  // namespace lambent
