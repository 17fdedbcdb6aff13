// The order of a frame.
#include "render/frame.h"

#include "core/math.h"
#include "render/caustics/caustics.h"
#include "render/common/blur.h"
#include "render/csg/caps.h"
#include "render/deferred/deferred.h"
#include "render/flat/flat.h"
#include "render/fog/fog.h"
#include "render/mirrors/mirrors.h"
#include "render/prepass/prepass.h"
#include "render/present/exposure.h"
#include "render/ssao/ssao.h"
#include "render/ssr/ssr.h"
#include "render/transparency/transparency.h"
#include "render/view/camera_textures.h"

namespace lambent {
namespace {

Canvas render_view(const FrameContext& frame, const View& view, const Surroundings& around, ViewHistory& history);

Slots add_mirrors(const FrameContext& frame, const View& view, const Surroundings& around,
                  std::vector<ViewHistory>& histories) {
    const std::vector<MirrorView> mirrors = mirror_views(frame, view);
    histories.resize(mirrors.size());
    std::vector<ImageId> pictures;
    for (const auto& [mirror, history] : std::views::zip(mirrors, histories))
        pictures.push_back(render_view(frame, mirror.view, around, history).color);
    return add_mirror_atlas(frame, view, mirrors, pictures);
}

// Occlusion reaches past any margin, so a tile reads it from a smaller picture of the whole.
void add_overview_ssao(const FrameContext& frame, const View& tile, Lights& lights, OcclusionHistory& history) {
    View view = tile.overview();
    view.role = ViewRole::texture;
    Canvas canvas(frame, view.size);
    add_prepass(frame, with_cuts(frame, {view, view.planes(), frame.settings.geometry.backface_culling}), history,
                canvas, true);
    add_ssao(frame, view, canvas, lights);
}

// The opaque and the masked meshes, with the effects that need only them. Mirrors and probes go without those.
Canvas add_solid_scene(const FrameContext& frame, const CullRequest& camera, Lights& lights, Indirect& indirect,
                       std::span<const TracedLight> traced_lights, ViewHistory& history) {
    const Settings& settings = frame.settings;
    const View& view = camera.view;
    const ViewMode mode = mode_of(frame, view);
    const std::uint32_t traced = traced_sources(frame, view, lights);
    const bool is_deferred = settings.shading == Shading::deferred && mode == ViewMode::lit && !traced;
    const bool has_ssao = settings.ssao.enabled && view.role < ViewRole::mirror &&
                          !(traced & shader::source_diffuse_rays) &&
                          (lights.has_ambient || settings.ssao.direct > 0.0f || mode == ViewMode::occlusion);
    const bool has_ssr = settings.reflections.mode != ReflectionMode::off && view.role < ViewRole::mirror &&
                         !(traced & shader::source_specular_rays);
    const bool has_shadow_rays = traces_shadows(frame, view);
    const bool needs_thin = has_ssao || has_shadow_rays || shows_motion(frame, view);
    lights.sources |= traced | when(has_ssr, shader::source_ssr);

    Canvas canvas(frame, view.size);
    const auto add_visibility = [&] {
        if (has_ssao && view.is_tile()) add_overview_ssao(frame, view, lights, history.overview);
        if (has_ssao && !view.is_tile()) add_ssao(frame, view, canvas, lights);
        if (has_shadow_rays) add_traced_shadows(frame, view, canvas, traced_lights, history.traced_shadows, lights);
        if (settings.caustics.enabled) add_caustics(frame, view, canvas, traced_lights, history.caustics, lights);
    };
    if (is_deferred) {
        const Slots gbuffer = add_gbuffer(frame, camera, lights, history.occlusion, canvas);
        add_visibility();
        add_deferred_lighting(frame, view, lights, gbuffer, canvas);
        add_opaque_again(frame, view, lights, canvas, true);
    } else if (needs_thin || settings.geometry.depth_prepass || mode == ViewMode::wireframe) {
        add_prepass(frame, camera, history.occlusion, canvas, needs_thin);
        add_visibility();
        add_opaque_again(frame, view, lights, canvas, false);
    } else {
        add_opaque(frame, camera, lights, history.occlusion, canvas);
    }
    indirect.add_to_solids(canvas);
    if (has_ssr) canvas.color = add_ssr(frame, view, canvas);
    return canvas;
}

Canvas render_view(const FrameContext& frame, const View& view, const Surroundings& around, ViewHistory& history) {
    const Settings& settings = frame.settings;
    const CullRequest camera = with_cuts(frame, {view, view.planes(), settings.geometry.backface_culling});
    frame.stats.extra_views += view.role != ViewRole::main;

    const Slots mirrors = add_mirrors(frame, view, around, history.mirrors);
    const std::vector<TracedLight> traced = choose_traced_lights(frame, view, around.lamp_shadows);
    const SunShadows shadows = add_sun_shadows(frame, view.whole(), needs_sun_maps(frame, traced), history.shadows);
    Lights lights = add_lights(frame, view, around, shadows, mirrors);
    Indirect indirect(frame, view, lights, around, history.indirect);
    Canvas canvas = add_solid_scene(frame, camera, lights, indirect, traced, history);

    const FlatLayers flat(frame, view, lights, canvas);
    const Transparency transparency(frame, camera, lights, canvas, indirect);
    // A hidden sky still shows in reflections.
    if (settings.background.mode == BackgroundMode::sky || view.role >= ViewRole::mirror)
        add_background(frame, view, around.sky, canvas.target());
    if (settings.ground.enabled && view.role == ViewRole::main)
        add_ground(frame, view, lights, around, history.ground, canvas.target());
    if (settings.height_fog.enabled) add_height_fog(frame, view, lights, canvas.color, canvas.depth);
    flat.finish();
    transparency.finish();
    add_edges(frame, view, lights, transparency.meshes(), canvas);
    if (frame.meters_incident_light && view.role == ViewRole::main) {
        canvas.incident_light = lights.sources & shader::source_diffuse_rays
                                    ? add_traced_incident_metering(frame, view, canvas.color)
                                    : add_incident_metering(frame, view, lights, canvas.depth);
    }
    return canvas;
}

}  // namespace

FrameImages render_frame(const FrameContext& frame, const FrameViews& views, const Sky* sky, const Probes& probes,
                         FrameHistory& history) {
    std::vector<View> all = views.capture;
    all.push_back(views.main.whole());
    const std::vector<TextureView> textures = texture_views(frame, all);
    for (const TextureView& texture : textures) all.push_back(texture.view);
    for (const View& view : std::vector(all)) {
        for (const MirrorView& mirror : mirror_views(frame, view)) all.push_back(mirror.view);
    }
    const Surroundings around{sky, probes, add_lamp_shadows(frame, all, history.lamp_shadows),
                              history.main.indirect.surfels.begin_frame(frame, views.main.whole(), sky)};

    std::erase_if(history.textures, [&](const auto& entry) {
        return !std::ranges::contains(textures, entry.first, &TextureView::camera);
    });
    for (const auto& [camera, view] : textures) {
        if (frame.sample > 0) break;
        const Paste picture{render_view(frame, view, around, history.textures[camera]).color, 1.0f / frame.exposure,
                            frame.settings.background.mode != BackgroundMode::transparent};
        add_blurred_copy(frame.graph, "camera texture", {&picture, 1}, frame.slots.camera_textures.at(camera));
    }

    FrameImages images;
    if (views.capture.empty()) history.capture = {};
    if (!views.capture.empty()) images.face = render_view(frame, views.capture.front(), around, history.capture).color;
    if (views.draws_main) images.main = render_view(frame, views.main, around, history.main);
    return images;
}

}  // namespace lambent
