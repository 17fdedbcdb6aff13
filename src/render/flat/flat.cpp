#include "render/flat/flat.h"

#include "core/math.h"
#include "render/flat/flat_scene.h"

namespace lambent {

FlatLayers::FlatLayers(const FrameContext& frame, const View& view, const Lights& lights, const Canvas& canvas)
    : frame_(frame), view_(view), lights_(lights), canvas_(canvas), quads_(frame.graph.device) {
    const ViewMode mode = mode_of(frame, view);
    if (frame.scene.flat().pieces().empty() || (mode != ViewMode::lit && mode != ViewMode::lit_wireframe)) return;
    quads_ = list_pieces(frame, view);
    if (view.role == ViewRole::main) frame.stats.scene_2d = quads_.counts();
    if (!view.perspective || quads_.empty()) return;
    QuadList::Pass solid = describe("2d solid parts");
    solid.pipeline.constants[7] = shader::variant_solid_parts;
    solid.depth = gpu::DepthTest::write;
    quads_.draw(frame, std::move(solid), canvas.target());
}

QuadList::Pass FlatLayers::describe(std::string_view name) const {
    using namespace shader;
    FlatScene& flat = frame_.scene.flat();
    const std::uint32_t fog = lights_.sources & (source_fog | source_height_fog);
    const std::uint32_t sources = fog | (lights_.sources & (source_flat_lights | source_flat_shadows |
                                                            when(fog & source_height_fog, source_sun_shadows)));
    const std::uint32_t maps = flat.features().maps & (1 << map_base_color | 1 << map_emissive | 1 << map_normal);
    const std::uint32_t layers = flat.features().layers & (layer_unlit | layer_mask);

    shader::View record = view_.record();
    // Textures and soft edges are filtered as it is, so in a view in pixels the samples must not blur them again.
    if (view_.in_pixels) record.texture_bias = 0.0f;
    return {
        name,
        {.shaders = {"flat/sprite.frag"},
         .constants = {sources != 0, maps, layers, frame_.is_cpu(), sources},
         .clamps_depth = !view_.perspective && !view_.oblique},
        Slots{{"view", frame_.graph.upload_value(record)}, {"glyph_atlas", flat.glyphs.image(frame_.graph.device)}} +
            lights_.slots,
        {.jitter = view_.in_pixels ? view_.jitter : Vec2(0.0f), .nearer = 1.0f}};
}

void FlatLayers::finish() const {
    if (quads_.empty()) return;
    QuadList::Pass pass = describe("2d");
    pass.pipeline.blend = gpu::Blend::over;
    if (!view_.perspective && frame_.bounds.empty()) return quads_.draw(frame_, std::move(pass), {{canvas_.color}});
    pass.depth = gpu::DepthTest::read;
    // What lies in the plane of a solid part or of a mesh is drawn over it, however the depths were rounded.
    pass.params.nearer = view_.perspective ? 1.0001f : 1.000001f;
    quads_.draw(frame_, std::move(pass), canvas_.target());
}

Settings suit_to_flat(Settings settings, Scene& scene, const RenderOptions& options) {
    const bool has_sky = settings.sky.source == SkySource::automatic
                             ? settings.sky.panorama || !settings.sky.faces.empty() || settings.shaders.sky
                             : settings.sky.source != SkySource::none;
    const bool is_alone = has_flat_content(scene) && !has_meshes(scene) && !has_sky;
    if (is_alone) {
        settings.sky.source = SkySource::none;
        if (settings.tonemap == Tonemap::neutral) settings.tonemap = Tonemap::none;
        if (settings.exposure.mode == ExposureMode::guarded) settings.exposure.mode = ExposureMode::manual;
    }
    if (is_alone || !settings.lighting_3d) {
        settings.shadows.enabled = settings.ssao.enabled = settings.gi.enabled = settings.caustics.enabled = false;
        settings.path_tracing.enabled = settings.sky.occlusion = false;
        settings.reflections.mode = ReflectionMode::off;
        settings.noise = 0.0f;
    }
    if (settings.antialiasing != Antialiasing::automatic || !has_flat_content(scene)) return settings;
    // Sprites say nothing of their motion, and so TAA would smear them.
    const Viewpoint viewpoint = options.viewpoint ? *options.viewpoint : viewpoint_of(scene, options.size);
    const bool has_edges = has_meshes(scene) || has_flat_shapes(scene);
    if ((is_alone || viewpoint.camera.projection == Projection::pixels) &&
        (options.in_motion || settings.fixed_resolution.enabled || !has_edges))
        settings.antialiasing = Antialiasing::none;
    return settings;
}

}  // namespace lambent
