#include "render/frame/frame_order.h"

#include "core/math.h"
#include "render/base/blur.h"
#include "render/base/screen.h"
#include "render/features/2d/lights_2d.h"
#include "render/features/bloom/bloom.h"
#include "render/features/camera_textures/camera_textures.h"
#include "render/features/caustics/caustics.h"
#include "render/features/deferred/deferred.h"
#include "render/features/distortion/distortion.h"
#include "render/features/dof/dof.h"
#include "render/features/edges/edges.h"
#include "render/features/emptiness/emptiness.h"
#include "render/features/fog/fog.h"
#include "render/features/forward/forward.h"
#include "render/features/ground/ground.h"
#include "render/features/indirect/indirect.h"
#include "render/features/metering/metering.h"
#include "render/features/motion_blur/motion_blur.h"
#include "render/features/present/present.h"
#include "render/features/ssr/ssr.h"
#include "render/features/transparency/transmission.h"
#include "render/features/ui/overlay.h"
#include "render/features/visibility/visibility.h"
#include "render/raster/caps.h"

namespace lambent {
namespace {

// The light that all the views of a frame share.
struct SharedLight {
    LampShadows lamp_shadows;
    std::optional<SurfelField> surfels;
};

// One view, as far as it has been drawn. Its colour is linear, exposed and premultiplied; alpha is what is covered.
struct DrawnView {
    CullRequest camera;
    ViewPlan plan;
    Lighting lighting;
    std::optional<HitLighting> hits;  // if rays gather light for it
    Solids solids;
    LitSolids lit;

    RenderTarget target() const { return {{lit.color}, solids.gbuffer.depth}; }
};

DrawnView render_view(const FrameInputs& in, const View& view, const SharedLight& shared, ViewHistory& history,
                      FrameHistory& frames);

CullRequest camera_of(const FrameInputs& in, const View& view) {
    return with_cuts(in.graph, in.raster, {view, view.planes(), in.raster.settings.culls_back_faces});
}

std::vector<MirrorView> mirrors_in(const FrameInputs& in, const View& view) {
    return in.cache.mirrors.views_in(in.world, in.scene.bounds, view, in.graph.device.capabilities().max_image_side);
}

ViewLights add_view_lights(const FrameInputs& in, const View& view, const SunShadows& suns, const LampShadows& lamps,
                           LampReach reach) {
    const Settings& settings = in.plan.settings;
    std::optional<Vec3> background;
    if (view.role == ViewRole::main && settings.background.mode != BackgroundMode::sky)
        background = settings.background.mode == BackgroundMode::color
                         ? color_of(settings.background, settings.encoding)
                         : Vec3(1.0f);
    return add_lights(in.graph, in.scene, in.frame, view, in.ambient, suns, lamps, reach,
                      {settings.shadows, settings.fog, settings.height_fog, settings.ssao.direct,
                       settings.reflections.roughness, background});
}

SunShadows add_cascades(const FrameInputs& in, const View& view, ViewHistory& history) {
    const Settings& settings = in.plan.settings;
    Bounds receivers = in.scene.bounds;
    if (settings.height_fog.enabled) receivers.add(view.origin);  // the air on the way is shadowed too
    const View whole = (view.sheet ? in.view : view).whole();
    return add_sun_shadows(in.graph, in.raster, whole, receivers, history.sun_shadows, settings.shadows);
}

// Rays reach lamps that light nothing in view, and find all shadows by themselves, but for those in the air.
HitLighting light_hits(const FrameInputs& in, const View& view, Lighting lighting, const SunShadows& in_air = {}) {
    lighting.lights = add_view_lights(in, view, in_air, {}, LampReach::everywhere);
    LightTables& tables = in.cache.light_tables;
    const Slots slots = tables.flush(in.graph, in.scene.gpu, in.ambient.sky);
    return {lighting, slots, tables.has_emissive_meshes()};
}

GatherInputs gather_inputs(const FrameInputs& in, const DrawnView& drawn, const HitLighting& hits) {
    const Detail& detail = in.plan.raster.detail;
    const bool is_simplified = detail.lod_min_copies != std::numeric_limits<std::size_t>::max();
    return {in.tracer,
            in.frame,
            drawn.camera.view,
            hits,
            drawn.solids.gbuffer,
            drawn.lit.lobes,
            in.plan.settings.refraction.crossings,
            is_simplified ? detail.allowed_error : 0.0f};
}

Background sky_in(const FrameInputs& in, const View& view, std::uint32_t max_taps) {
    return background_of(in.scene.gpu, view, in.frame.exposure, in.ambient, max_taps, in.plan.settings.sky);
}

void add_sky(const FrameInputs& in, const View& view, std::uint32_t max_taps, const RenderTarget& target) {
    add_background(in.graph, in.scene, view, in.frame.exposure, sky_in(in, view, max_taps), in.cache.sky_shader,
                   target);
}

// 1. What shading reads, as far as it is known before the view has a depth.
Lighting add_lighting(const FrameInputs& in, const View& view, std::span<const NumberedLight> traced,
                      const SharedLight& shared, ViewHistory& history, FrameHistory& frames) {
    FrameGraph& graph = in.graph;
    const Settings& settings = in.plan.settings;
    Lighting lighting{.surfels = shared.surfels};

    const std::vector<MirrorView> mirrors = mirrors_in(in, view);
    history.mirrors.resize(mirrors.size());
    std::vector<ImageId> reflections;
    for (const auto& [mirror, own] : std::views::zip(mirrors, history.mirrors))
        reflections.push_back(render_view(in, mirror.view, shared, own, frames).lit.color);
    if (!in.cache.mirrors.empty()) lighting.mirrors = add_mirror_atlas(graph, view, mirrors, reflections);

    SunShadows sun_shadows;
    if (needs_sun_maps(in.scene.gpu, traced) || settings.height_fog.enabled || in.plan.scene.has_transparency)
        sun_shadows = add_cascades(in, view, history);
    lighting.lights = add_view_lights(in, view, sun_shadows, shared.lamp_shadows, LampReach::in_view);
    lighting.probes = in.cache.probes.atlas_for(graph, in.world, view, in.frame.exposure);
    if (in.plan.scene.has_2d_content || !in.cache.scene_2d->lights().empty() || !settings.lighting_3d) {
        lighting.lights_2d = add_lights_2d(graph, *in.cache.scene_2d, view, in.frame.exposure, settings.scene_2d);
        lighting.lights_2d->lights_meshes_alone = !settings.lighting_3d;
    }
    return lighting;
}

// A still finds its occlusion once, for all its samples. So does a tile, in a smaller picture of the whole, because
// occlusion reaches past any margin.
Occlusion add_shared_ssao(const FrameInputs& in, ViewHistory& history) {
    if (const auto found = in.frame.repeats ? history.ssao.last(in.graph) : std::nullopt) return *found;
    View view = in.view.overview();
    view.role = ViewRole::texture;
    view.jitter = {};
    const ImageId depth = add_prepass(in.graph, in.raster, camera_of(in, view), history.overview, false).gbuffer.depth;
    return history.ssao.add(in.graph, in.frame, view, depth, in.scene.bounds, in.ambient, in.plan.samples > 1,
                            in.plan.settings.ssao);
}

// 2. The opaque and the masked meshes, with what their depth tells of the light that reaches them.
void add_solid_scene(const FrameInputs& in, DrawnView& drawn, std::span<const NumberedLight> traced,
                     ViewHistory& history) {
    FrameGraph& graph = in.graph;
    const Settings& settings = in.plan.settings;
    auto& [camera, plan, lighting, hits, solids, lit] = drawn;
    const View& view = camera.view;
    lighting.later = plan.later;

    const bool shares_ssao = in.plan.shares_ssao || (view.sheet && !view.sheet->is_alone);
    if (plan.has_ssao && view.role == ViewRole::main && shares_ssao) lighting.occlusion = add_shared_ssao(in, history);
    const bool finds_ssao = plan.has_ssao && !lighting.occlusion;
    const auto add_ssao = [&] {
        const ImageId depth = solids.gbuffer.depth;
        return view.sheet
                   ? history.ssao.add(graph, in.frame, in.view, add_depth_at_middles(graph, *view.sheet, depth),
                                      in.scene.bounds, in.ambient, true, settings.ssao)
                   : history.ssao.add(graph, in.frame, view, depth, in.scene.bounds, in.ambient, false, settings.ssao);
    };
    if (!plan.has_ssao) history.ssao = {};

    // While only the camera moves, the last frame's occlusion still holds, and the triangles are drawn once.
    const bool needs_thin = plan.traces_shadows || shows_motion(in.raster, view);
    const bool needs_depth = plan.is_deferred || plan.has_visibility_buffer || plan.has_prepass || needs_thin;
    if (finds_ssao && !needs_depth && view.past_clip_from_relative) lighting.occlusion = history.ssao.last(graph);
    if (!needs_depth && (!finds_ssao || lighting.occlusion)) {
        std::tie(solids, lit) = add_opaque(graph, in.raster, camera, lighting, plan.mode, history.occlusion);
        if (finds_ssao) add_ssao();
        return;
    }
    std::optional<StoredSurfaces> stored;
    if (plan.is_deferred) stored = add_gbuffer(graph, in.raster, camera, lighting, history.occlusion);
    std::optional<VisibleTriangles> visible;
    if (plan.has_visibility_buffer)
        visible = add_visibility_buffer(graph, in.raster, camera, history.occlusion, needs_thin);
    solids = stored    ? stored->solids
             : visible ? visible->solids
                       : add_prepass(graph, in.raster, camera, history.occlusion, needs_thin);

    if (finds_ssao) lighting.occlusion = add_ssao();
    if (plan.traces_shadows)
        lighting.traced_shadows = add_traced_shadows(graph, in.tracer, in.frame, view, solids.gbuffer, lighting, traced,
                                                     plan.has_caustics, history.traced_shadows, settings.shadows);
    if (plan.has_caustics)
        lighting.caustics = add_caustics(graph, in.tracer, in.frame, view, solids.gbuffer, lighting, traced,
                                         history.caustics, settings.caustics);

    lit = stored    ? add_deferred_lighting(graph, in.scene, in.frame, view, lighting, *stored)
          : visible ? add_visibility_shading(graph, in.scene, in.frame, view, lighting, visible->triangles)
                    : add_opaque_shading(graph, in.raster, view, solids, lighting, plan.mode);
    if (stored) add_layered_materials(graph, in.raster, solids, lighting, lit);
}

// 3. The light from around that the opaque pass has left out, by rays.
void add_gathered_light(const FrameInputs& in, const DrawnView& drawn, const HitLighting& hits, ViewHistory& history,
                        Surfels& surfels) {
    FrameGraph& graph = in.graph;
    const Settings& settings = in.plan.settings;
    const GatherInputs gather = gather_inputs(in, drawn, hits);
    const auto& [color, lobes] = drawn.lit;
    const Slots surfaces = lobes.slots(gather.gbuffer.depth, lobes.diffuse);

    if (const auto& field = drawn.lighting.surfels)
        surfels.add_update(graph, {in.tracer, in.frame, gather.view, hits, surfaces, gather.max_crossings}, *field,
                           settings.gi);
    if (drawn.plan.shows_surfels())
        return add_field_view(graph, gather.view, drawn.lighting, surfaces, drawn.plan.mode == ViewMode::surfels,
                              color);
    if (drawn.plan.later.diffuse_rays) {
        const bool occludes = settings.sky.occlusion && in.plan.has_ambient_light;
        const Signal light =
            add_diffuse_light(graph, gather, occludes, surfels.calm_frames(), history.diffuse, settings.gi);
        add_relit_lobes(graph, gather, lobes.diffuse, light, gpu::Blend::add, color);
    }
    if (drawn.plan.later.specular_rays) {
        const Signal light = add_reflections(graph, gather, color, history.specular, settings.reflections);
        add_relit_lobes(graph, gather, lobes.specular, light,
                        drawn.plan.mode == ViewMode::reflections ? gpu::Blend::none : gpu::Blend::add, color);
    }
}

void add_ground_shadow(const FrameInputs& in, const View& view, const HitLighting& hits, bool is_new,
                       const RenderTarget& target, FrameHistory& frames) {
    const GroundSettings& settings = in.plan.settings.ground;
    if (is_new && (!in.plan.samples_time || in.frame.sample == 0))
        frames.ground_height = settings.fixed ? settings.height : lowest_point(in.world);
    add_ground(in.graph, in.tracer, in.frame, view, hits,
               {frames.ground_height, in.plan.has_ambient_light, is_new,
                in.frame.in_motion || (in.plan.samples_time && in.frame.samples > 1)},
               frames.ground_shadow, target, settings);
}

// What the nearest glass looks into: by rays, or in the picture so far under the depth layers behind the glass.
Backdrop add_glass_backdrop(const FrameInputs& in, const DrawnView& drawn, std::optional<ImageId> glass_depth,
                            const std::optional<LayerSums>& behind, Denoiser& history) {
    const ImageId depth = drawn.solids.gbuffer.depth;
    if (drawn.plan.traces_glass && drawn.hits && glass_depth)
        return {add_traced_glass(in.graph, gather_inputs(in, drawn, *drawn.hits), *glass_depth, history,
                                 in.plan.settings.reflections)
                    .image,
                depth, true};
    ImageId picture = drawn.lit.color;
    // The view itself gets this fog only once it has its sky.
    if (in.plan.settings.height_fog.enabled) {
        picture = add_scaled_copy(in.graph, picture, 1.0f);
        add_height_fog(in.graph, drawn.camera.view, drawn.lighting, depth, picture);
    }
    return add_backdrop(in.graph, in.scene, drawn.camera.view, drawn.lighting, picture, depth, behind);
}

// 4. All else: what hides things first, then the sky and the air, then what can be seen through, from far to near.
void add_rest_of_view(const FrameInputs& in, const DrawnView& drawn, ViewHistory& history, FrameHistory& frames) {
    FrameGraph& graph = in.graph;
    const Settings& settings = in.plan.settings;
    const auto& [camera, plan, lighting, hits, solids, lit] = drawn;
    const View& view = camera.view;
    const ImageId depth = solids.gbuffer.depth;

    ViewDraws draws;
    for (const auto& drawable : in.cache.drawables)
        drawable->list_draws(
            graph, {in.world, in.raster, camera, lighting, settings, !plan.shows_light(), plan.sorts_transparency},
            draws);
    const std::optional<ImageId> edges =
        settings.edges.enabled ? std::optional(add_edge_search(graph, view, depth, settings.edges)) : std::nullopt;
    for (const OrderedDraw& draw : draws.ordered) {
        if (draw.add_solid_parts) draw.add_solid_parts(graph, drawn.target());
    }
    const TransparentScene clear = list_transparent(graph, in.raster, camera, draws, plan.sorts_transparency);
    LayerBounds bounds{.opaque_depth = depth,
                       .has_glass = in.plan.scene.has_glass,
                       .traces_glass = plan.traces_glass,
                       .has_billboards = in.plan.scene.has_billboards};
    std::optional<LayerSums> behind_glass;
    if (!plan.sorts_transparency) {
        add_solid_parts(graph, in.raster, clear, lighting, plan.mode, drawn.target());
        if (clear.has_glass()) bounds.glass_depth = add_glass_depth(graph, in.raster, view, clear.glass);
        behind_glass = add_depth_layers(graph, in.raster, view, clear, lighting, bounds, false, settings.transparency);
    }
    const auto add_own_ground = [&] {
        if (plan.has_ground && hits)
            add_ground_shadow(in, view, *hits, !in.frame.repeats || in.frame.sample == 0, drawn.target(), frames);
    };
    if (!plan.shows_sky) add_own_ground();  // so that glass shows it
    Lighting glass_lighting = lighting;
    if (clear.has_glass())
        glass_lighting.backdrop = add_glass_backdrop(in, drawn, bounds.glass_depth, behind_glass, history.glass);

    if (plan.shows_sky) {
        add_sky(in, view, 1, drawn.target());
        add_own_ground();
    }
    if (edges) add_over(graph, *edges, lit.color);
    if (settings.height_fog.enabled) add_height_fog(graph, view, lighting, depth, lit.color);
    for (const OrderedDraw& draw : draws.ordered) {
        if (draw.add_blended) draw.add_blended(graph, drawn.target());
    }

    const bool is_over_sky = settings.background.mode == BackgroundMode::sky;
    if (plan.sorts_transparency && plan.mode != ViewMode::wireframe)
        add_sorted_transparency(graph, in.raster, clear, glass_lighting, plan.mode, is_over_sky, lit.color, depth);
    if (behind_glass) add_composite(graph, *behind_glass, is_over_sky, lit.color);
    if (bounds.glass_depth) {
        add_glass(graph, in.raster, clear.glass, *bounds.glass_depth, glass_lighting, plan.mode, lit.color);
        if (const auto before =
                add_depth_layers(graph, in.raster, view, clear, lighting, bounds, true, settings.transparency))
            add_composite(graph, *before, is_over_sky, lit.color);
        // For the effects that follow surfaces, or focus on them.
        add_draws(graph, in.raster, clear.glass, {.depth = depth}, depth_program("glass depth"));
    }
    if (plan.mode == ViewMode::wireframe || plan.mode == ViewMode::lit_wireframe) {
        std::vector<DrawList> lists = solids.lists;
        lists.append_range(std::array{clear.glass, clear.blended});
        add_edges(graph, in.raster, lists, lighting, plan.mode, drawn.target());
    }
}

// The main view, a mirror's, a camera texture's or a probe's.
DrawnView render_view(const FrameInputs& in, const View& view, const SharedLight& shared, ViewHistory& history,
                      FrameHistory& frames) {
    const Settings& settings = in.plan.settings;
    DrawnView drawn{camera_of(in, view), in.plan.of_view(view.role)};
    if (view.sheet) drawn.plan.shows_sky = drawn.plan.has_ground = false;
    std::vector<NumberedLight> traced;
    if (drawn.plan.traces_shadows) {
        const std::size_t room = in.graph.device.capabilities().max_image_side / view.size.height;
        traced =
            choose_traced_lights(in.scene.gpu, in.frame.exposure, view, shared.lamp_shadows, room, settings.shadows);
    }
    drawn.lighting = add_lighting(in, view, traced, shared, history, frames);
    add_solid_scene(in, drawn, traced, history);
    if (drawn.plan.gathers() || drawn.plan.has_ground) {
        drawn.hits = light_hits(in, view, drawn.lighting);
        add_gathered_light(in, drawn, *drawn.hits, history, frames.surfels);
    }
    if (drawn.plan.later.screen_reflections) {
        const SsrInputs inputs{drawn.lit.color, drawn.solids.gbuffer.depth, drawn.lit.lobes.specular, in.scene.bounds,
                               drawn.plan.mode == ViewMode::reflections};
        drawn.lit.color = add_ssr(in.graph, view, inputs, settings.reflections);
    }
    add_rest_of_view(in, drawn, history, frames);

    FrameStats& stats = in.raster.stats;
    stats.extra_views += view.role != ViewRole::main;
    if (view.role == ViewRole::main)
        stats.lights.in_view = drawn.lighting.lights.record.sun_count + drawn.lighting.lights.record.lamp_count;
    return drawn;
}

// 0. Before the frame's own views: the light that they share, and the textures that show cameras.
SharedLight add_shared_passes(const FrameInputs& in, std::vector<View> views, FrameHistory& history) {
    const Settings& settings = in.plan.settings;
    in.cache.probes.add_atlas(in.graph);
    const auto sights_of = [&](const View& view) {
        return Sights{{std::from_range, mirrors_in(in, view) | std::views::transform(&MirrorView::view)},
                      in.cache.cameras_seen_by(in.world, view)};
    };
    views.push_back(in.view.whole());
    const std::vector<TextureView> textures = in.scene.textures.of_cameras.empty()
                                                  ? std::vector<TextureView>()
                                                  : texture_views(in.graph, in.world, in.scene, views, sights_of);
    for (const TextureView& texture : textures) views.push_back(texture.view);
    for (const View& view : std::vector(views)) {
        for (const MirrorView& mirror : mirrors_in(in, view)) views.push_back(mirror.view);
    }

    SharedLight shared{add_lamp_shadows(in.graph, in.raster, views, history.lamp_shadows, settings.shadows)};
    if (settings.gi.enabled)
        shared.surfels =
            history.surfels.add_field(in.graph, in.scene, in.frame, in.view.whole(), in.ambient, settings.gi);
    if (!settings.gi.enabled) history.surfels = {};

    std::erase_if(history.camera_textures, [&](const auto& entry) {
        return !std::ranges::contains(textures, entry.first, &TextureView::camera);
    });
    for (const auto& [camera, view] : textures) {
        if (in.frame.sample > 0 && in.frame.repeats) break;
        const Paste picture{render_view(in, view, shared, history.camera_textures[camera], history).lit.color,
                            1.0f / in.frame.exposure, settings.background.mode != BackgroundMode::transparent};
        add_blurred_copy(in.graph, "camera texture", {&picture, 1}, in.scene.textures.of_cameras.at(camera));
        in.scene.gpu.materials().textures().add_picture(in.graph, in.scene.textures, camera);
    }
    return shared;
}

// The sky and the ground, which a sheet leaves out, under the mean of all the sheets.
ImageId add_underlay(const FrameInputs& in, ImageId mean, const Lighting& lighting, FrameHistory& history) {
    const ViewPlan plan = in.plan.of_view(ViewRole::main);
    if (!plan.shows_sky && !plan.has_ground) return mean;
    const ImageId light = in.graph.create_image("color", {in.view.size, in.frame.color_format});
    in.graph.add_clear({{light}});
    if (plan.shows_sky) add_sky(in, in.view, 4, {{light}});
    if (plan.has_ground) add_ground_shadow(in, in.view, light_hits(in, in.view, lighting), true, {{light}}, history);
    add_over(in.graph, mean, light);
    return light;
}

shader::RayCamera ray_camera(const FrameInputs& in) {
    const Settings& settings = in.plan.settings;
    const DepthOfFieldSettings& lens = settings.depth_of_field;
    return {in.view.near,
            std::min(in.view.far, 1e30f),
            lens.enabled ? 0.5f * lens.aperture : 0.0f,
            focus_of(lens, in.view, in.scene.bounds),
            settings.antialiasing != Antialiasing::none ? 1.0f : 0.0f,
            settings.geometry.backface_culling};
}

// The denoiser's guides are traced with the last sample, or with each if the scene moves between them.
void add_denoiser_inputs(const FrameInputs& in, const FrameRequest& request, const HitLighting& hits,
                         std::span<const ImageId> means, StillDenoiser& denoiser) {
    if (!in.plan.denoises) return;
    const std::uint32_t samples = in.plan.settings.samples;
    const std::optional moment = in.plan.samples_time ? std::optional(in.frame.sample) : std::nullopt;
    View view = in.view;
    view.jitter = {};
    if (moment ? *moment < samples : request.hands_to_denoiser)
        denoiser.add_guides(in.graph, in.tracer, view, hits, ray_camera(in), samples, moment);
    if (request.hands_to_denoiser) denoiser.add_readbacks(in.graph, means);
}

// 5. A rasterised sample, and the mean of those so far.
std::optional<ImageId> add_rasterised_sample(const FrameInputs& in, const FrameRequest& request,
                                             Accumulation& accumulation, FrameHistory& history, FrameOutputs& out) {
    FrameGraph& graph = in.graph;
    const SharedLight shared = add_shared_passes(in, request.probe_faces, history);
    if (request.probe_faces.empty()) {
        history.probe_face = {};
    } else {
        const ImageId face =
            render_view(in, request.probe_faces.front(), shared, history.probe_face, history).lit.color;
        in.cache.probes.add_next_face(graph, in.world, face, in.frame.exposure);
    }
    if (!request.piece) return std::nullopt;

    if (const View* sheet = accumulation.sheet(); sheet && in.plan.lattice) {
        const DrawnView drawn = render_view(in, *sheet, shared, history.main, history);
        const std::optional<ImageId> mean = accumulation.add_sheet(graph, *in.plan.lattice, in.frame, drawn.lit.color);
        if (!mean) return std::nullopt;
        if (request.meters) out.meter = add_metering(graph, *mean);
        return add_underlay(in, *mean, drawn.lighting, history);
    }
    const DrawnView main = render_view(in, in.view, shared, history.main, history);
    const GBuffer& gbuffer = main.solids.gbuffer;
    if (request.meters) out.meter = add_metering(graph, main.lit.color);
    if (request.meters_incident_light) {
        out.incident_meter =
            main.plan.later.diffuse_rays
                ? add_traced_incident_metering(graph, in.tracer, in.view, main.lit.color, in.frame.exposure)
                : add_incident_metering(graph, in.scene, in.view, main.lighting, gbuffer.depth);
    }
    if (accumulation.is_trial()) return std::nullopt;
    const Rectangle drawn =
        in.plan.keeps_to_bounds ? rectangle_of(in.view, in.cache.bounds(in.world)) : rectangle_of(in.view);
    std::optional<ImageId> mean =
        accumulation.add_sample(graph, in.plan, in.frame, in.view, {main.lit.color, gbuffer, drawn},
                                request.shows_picture || request.hands_to_denoiser);
    const DepthOfFieldSettings& lens = in.plan.settings.depth_of_field;
    if (mean && lens.enabled)
        mean = add_depth_of_field(graph, in.frame, in.view, *mean, gbuffer.depth, in.scene.bounds, lens);
    if (mean && in.plan.has_taa && request.shutter > 0.0f) {
        // A scene whose time stands still is taken to be drawn sixty times a second.
        const double step = in.scene.gpu.time_step() > 0.0 ? in.scene.gpu.time_step() : 1.0 / 60.0;
        mean = add_motion_blur(graph, in.view, *mean, gbuffer, static_cast<float>(request.shutter / step));
    }
    if (main.hits)
        add_denoiser_inputs(in, request, *main.hits, std::array{mean.value_or(main.lit.color)}, accumulation.denoiser);
    return request.shows_picture ? mean : std::nullopt;
}

// What paths cannot find goes over their picture, by the rasteriser's depth.
void add_untraced(const FrameInputs& in, const Lighting& lighting, ImageId light, ViewHistory& history) {
    const Settings& settings = in.plan.settings;
    if (!in.plan.scene.has_splats && !settings.edges.enabled) return;
    View view = in.view;
    view.jitter = {};
    const CullRequest camera = camera_of(in, view);
    const ImageId depth = add_prepass(in.graph, in.raster, camera, history.occlusion, false).gbuffer.depth;
    if (settings.edges.enabled) add_over(in.graph, add_edge_search(in.graph, view, depth, settings.edges), light);
    ViewDraws draws;
    in.cache.scans->list_draws(in.graph, {in.world, in.raster, camera, lighting, settings}, draws);
    for (const OrderedDraw& draw : draws.ordered) {
        draw.add_solid_parts(in.graph, {{light}, depth});
        draw.add_blended(in.graph, {{light}, depth});
    }
}

// The means of paths, over the sky as a rasterised picture has it, with its sun and the user's shader.
ImageId add_paths_over_sky(const FrameInputs& in, const PathMeans& means, const HitLighting& hits, bool has_ground,
                           FrameHistory& history) {
    FrameGraph& graph = in.graph;
    const Settings& settings = in.plan.settings;
    ImageId light = graph.create_image("color", {in.view.size, graph.precise_format()});
    const ImageId depth = graph.create_image("depth", {in.view.size, gpu::Format::depth32});
    graph.add_clear({{light}, depth});
    if (settings.background.mode == BackgroundMode::sky) {
        add_sky(in, in.view, 4, {{light}});
        FrameInfo still = in.frame;
        still.in_motion = false;
        const DepthOfFieldSettings& lens = settings.depth_of_field;
        if (lens.enabled) light = add_depth_of_field(graph, still, in.view, light, depth, in.scene.bounds, lens);
    }
    if (has_ground && settings.ground.enabled) add_ground_shadow(in, in.view, hits, true, {{light}}, history);
    add_path_composite(graph, means, hits.lighting, light);
    add_untraced(in, hits.lighting, light, history.main);
    return light;
}

// Or a round of paths.
std::optional<ImageId> add_path_round(const FrameInputs& in, const FrameRequest& request, Accumulation& accumulation,
                                      FrameHistory& history, FrameOutputs& out) {
    FrameGraph& graph = in.graph;
    const Settings& settings = in.plan.settings;
    if (in.frame.sample == 0 && !in.scene.textures.of_cameras.empty()) add_shared_passes(in, {}, history);

    const SunShadows in_air = settings.height_fog.enabled ? add_cascades(in, in.view, history.main) : SunShadows{};
    const HitLighting hits = light_hits(in, in.view, {}, in_air);
    const PathRequest paths{ray_camera(in), in.plan.scene.has_glass && settings.background.mode != BackgroundMode::sky,
                            in.plan.samples_time};
    const PathMeans means = accumulation.paths.add_round(graph, in.tracer, in.view, hits, paths, settings.path_tracing);
    add_denoiser_inputs(in, request, hits, means, accumulation.denoiser);

    const ImageId light = means.front();
    if (request.meters) out.meter = add_metering(graph, light);
    if (request.meters_incident_light)
        out.incident_meter = add_traced_incident_metering(graph, in.tracer, in.view, light, in.frame.exposure);
    if (!request.shows_picture) return std::nullopt;
    return add_paths_over_sky(in, means, hits, accumulation.is_last(), history);
}

// Or what the denoiser has made of either.
ImageId add_denoised(const FrameInputs& in, StillDenoiser& denoiser, FrameHistory& history) {
    const std::vector<ImageId> means = denoiser.add_results(in.graph);
    return in.plan.settings.path_tracing.enabled
               ? add_paths_over_sky(in, means, light_hits(in, in.view, {}), true, history)
               : means.front();
}

// Through the lens. A panorama is whole once it has its last face.
std::optional<ImageId> add_lens(const FrameInputs& in, const Piece& piece, ImageId light, FrameHistory& history) {
    if (!piece.picture.is_resampled()) return light;
    light = add_distortion(in.graph, light, piece.view, piece.picture, piece.area);
    if (!piece.picture.is_panoramic()) return light;
    const ImageId sum = in.graph.import_target("panorama", history.panorama, piece.area.size, in.frame.color_format);
    add_to_sum(in.graph, light, 1.0f, sum, piece.index == 0);
    return piece.index + 1 == piece.count ? std::optional(sum) : std::nullopt;
}

// 6. From that mean to the picture: the effects on the whole image, the UI, and presentation.
std::optional<ImageId> add_post_processing(const FrameInputs& in, const FrameRequest& request, const Piece& piece,
                                           ImageId light, FrameHistory& history) {
    FrameGraph& graph = in.graph;
    const Settings& settings = in.plan.settings;

    // Bloom spreads the light of the whole picture, so tiles share that of a preview.
    const bool is_tile = in.plan.tile_side > 0;
    ImageId whole = light;
    if (is_tile && settings.bloom.enabled) {
        whole =
            graph.import_target("preview", history.preview, fitted(request.size, preview_side), gpu::Format::rgba16f);
        if (piece.is_preview && graph.size_of(light) == graph.size_of(whole))
            add_to_sum(graph, light, 1.0f, whole, true);
    }
    if (piece.is_preview) return std::nullopt;
    const gpu::Rect part = is_tile ? piece.area : gpu::Rect{{}, request.size};
    const Vec4 region = region_of(part, request.size);

    PostImage image{light};
    if (in.plan.defers_sky) {
        View view = piece.view;
        view.size = graph.size_of(light);
        image.sky = sky_in(in, view, settings.antialiasing == Antialiasing::none ? 1 : in.frame.in_motion ? 2 : 4);
    }
    if (settings.bloom.enabled) image.glow = add_bloom(graph, whole, region, settings.bloom);
    // Effects for the eye go here. Linear output and diagnostic views go without them.
    if (request.output == Output::display && in.plan.of_view(ViewRole::main).shows_light()) {
        const DisplayTransform display{settings.tonemap, settings.encoding,
                                       settings.background.mode == BackgroundMode::sky};
        image = add_grading(graph, image, region, display, history.color_table, settings.grading);
    }

    const Overlay overlay = add_overlay(
        graph, in.scene, in.cache.widgets, in.cache.widget_glyphs,
        {in.world, request.size, part, request.scene_layers, settings.encoding, in.frame.exposure, settings.tonemap});
    in.raster.stats.ui = overlay.counts;
    in.raster.stats.draws += overlay.counts.draws;
    return add_presentation(graph, image, overlay.image,
                            {part.size, request.output, settings.tonemap, settings.encoding, settings.hdr10,
                             settings.background, settings.fixed_resolution, request.is_16_bit});
}

}  // namespace

ImageId add_views_alone(const FrameInputs& in, FrameHistory& history) {
    return render_view(in, in.view, add_shared_passes(in, {}, history), history.main, history).lit.color;
}

FrameOutputs add_frame(const FrameInputs& in, const FrameRequest& request, Accumulation& accumulation,
                       FrameHistory& history) {
    FrameOutputs out;
    std::optional<ImageId> light = request.shows_denoised ? add_denoised(in, accumulation.denoiser, history)
                                   : in.plan.settings.path_tracing.enabled
                                       ? add_path_round(in, request, accumulation, history, out)
                                       : add_rasterised_sample(in, request, accumulation, history, out);
    if (!light || !request.piece) return out;
    light = add_lens(in, *request.piece, *light, history);
    if (!light) return out;
    if (request.checks_contents) out.contents = add_contents_check(in.graph, *light);
    out.picture = add_post_processing(in, request, *request.piece, *light, history);
    return out;
}

}  // namespace lambent
