// Draws what is 2D in a view.
#include "core/math.h"
#include "render/features/2d/scene_2d.h"

namespace lambent {
namespace {

QuadList::Pass describe(FrameGraph& graph, std::string_view name, const View& view, const Lighting& lighting,
                        const MaterialFeatures& features, const gpu::ImageView& glyphs) {
    using namespace shader;
    const std::uint32_t fog = lighting.sources() & (source_fog | source_height_fog);
    const std::uint32_t sources = fog | (lighting.sources() & (source_lights_2d | source_shadows_2d |
                                                               when(fog & source_height_fog, source_sun_shadows)));
    shader::View record = view.record();
    // Textures and soft edges are filtered as it is, so in a view in pixels the samples must not blur them again.
    if (view.in_pixels) record.texture_bias = 0.0f;
    return {.name = name,
            .pipeline = {.shaders = {"features/2d/sprite.frag"},
                         .constants = {{"possible_maps",
                                        features.maps & (1 << map_base_color | 1 << map_emissive | 1 << map_normal)},
                                       {"possible_layers", features.layers & (layer_unlit | layer_mask)},
                                       {"sources", sources}},
                         .clamps_depth = !view.perspective && !view.oblique},
            .slots = Slots{{"view", graph.upload_value(record)}, {"glyph_atlas", glyphs}} + lighting.slots(graph),
            .params = {.jitter = view.in_pixels ? view.jitter : Vec2(0.0f), .nearer = 1.0f},
            .carries_position = sources != 0};
}

}  // namespace

void Scene2d::list_draws(FrameGraph& graph, const DrawRequest& request, ViewDraws& draws) {
    if (order_.empty() || request.is_diagnostic) return;
    const View& view = request.camera.view;
    const SceneResources& scene = request.raster.scene;
    const auto quads =
        std::make_shared<const QuadList>(list_pieces(graph.device, request.world, view, order_, glyphs_, snaps_all_));
    if (view.role == ViewRole::main) request.raster.stats.scene_2d = quads->counts();
    if (quads->empty()) return;

    const auto drawing = [&](const QuadList::Pass& pass) {
        request.raster.stats.draws += quads->counts().draws;
        return [quads, pass, &scene](FrameGraph& own_graph, RenderTarget target) {
            if (pass.depth == gpu::DepthTest::off) target.depth.reset();
            quads->draw(own_graph, scene, pass, target);
        };
    };
    const gpu::ImageView& glyphs = glyphs_.image(graph.device);
    OrderedDraw& draw = draws.ordered.emplace_back();
    // Under perspective, glass and the effects need their depth.
    if (view.perspective) {
        QuadList::Pass solid = describe(graph, "2d solid parts", view, request.lighting, features_, glyphs);
        solid.pipeline.constants.push_back({"draws_solid_parts", true});
        solid.depth = gpu::DepthTest::write;
        draw.add_solid_parts = drawing(solid);
    }
    QuadList::Pass blended = describe(graph, "2d", view, request.lighting, features_, glyphs);
    blended.pipeline.blend = gpu::Blend::over;
    if (view.perspective || !scene.bounds.empty()) {
        blended.depth = gpu::DepthTest::read;
        // What lies in the plane of a solid part or of a mesh is drawn over it, however the depths were rounded.
        blended.params.nearer = view.perspective ? 1.0001f : 1.000001f;
    }
    draw.add_blended = drawing(blended);
}

}  // namespace lambent
