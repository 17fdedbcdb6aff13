#include "render/frame/plan.h"

#include <limits>

#include "core/math.h"
#include "core/text.h"
#include "render/frame/overruler.h"
#include "render/frame/tiling.h"

namespace lambent {
namespace {

// With shadows, unless the settings say how many.
constexpr int shadowed_lamps_in_motion = 64;
constexpr int shadowed_lamps_in_a_still = 1024;
constexpr std::size_t largest_piece = 7680uz * 4320;  // pixels
constexpr std::uint32_t usual_tile_side = 4096;
constexpr std::uint32_t least_samples_in_sheets = 4;
constexpr int least_moments = 48;                  // fewer show as copies of what moves fast
constexpr std::size_t least_sheet_area = 3 << 19;  // pixels
constexpr std::size_t large_sheet_area = 6 << 20;

// A diagnostic view switches off what would disturb it.
void suit_to_view_mode(Settings& settings) {
    const ViewMode mode = settings.view;
    settings.depth_of_field.enabled = settings.path_tracing.enabled = settings.caustics.enabled = false;
    settings.shadows.method = ShadowMethod::maps;
    if (settings.shading == Shading::deferred) settings.shading = Shading::forward;
    if (settings.antialiasing == Antialiasing::taa) settings.antialiasing = Antialiasing::automatic;
    if (mode == ViewMode::wireframe || mode == ViewMode::lit_wireframe) {
        settings.geometry.lod = false;
        // lavapipe reads past a mesh shader's vertices when it biases the depth of their edges.
        if (settings.geometry.path == GeometryPath::mesh) settings.geometry.path = GeometryPath::compute;
    }
    if (mode == ViewMode::lit_wireframe) return;

    settings.height_fog.enabled = settings.bloom.enabled = settings.edges.enabled = false;
    settings.grading = {};
    settings.ssao.enabled = mode == ViewMode::occlusion;
    settings.reflections.mode = mode == ViewMode::reflections
                                    ? std::max(settings.reflections.mode, ReflectionMode::screen)
                                    : ReflectionMode::off;
    settings.refraction.mode = RefractionMode::screen;
    settings.sky.occlusion = false;
    settings.noise = 0.0f;
    settings.gi.enabled = mode == ViewMode::surfels || mode == ViewMode::irradiance;
    if (settings.background.mode == BackgroundMode::sky) settings.background = {BackgroundMode::color, Vec3(0.1f)};
    if (mode != ViewMode::wireframe && mode != ViewMode::occlusion) settings.antialiasing = Antialiasing::none;
    if (mode == ViewMode::cluster_grid || mode == ViewMode::sky_specular || mode == ViewMode::reflections ||
        mode == ViewMode::irradiance)
        return;

    // The colours are data.
    settings.exposure.mode = ExposureMode::manual;
    settings.tonemap = Tonemap::none;
    if (settings.encoding != Encoding::pq) settings.encoding = Encoding::srgb;
    if (mode == ViewMode::wireframe) settings.geometry.occlusion = settings.geometry.backface_culling = false;
}

void switch_off_3d_lighting(Settings& settings) {
    settings.shadows.enabled = settings.ssao.enabled = settings.gi.enabled = settings.caustics.enabled = false;
    settings.path_tracing.enabled = settings.sky.occlusion = false;
    settings.reflections.mode = ReflectionMode::off;
    settings.noise = 0.0f;
}

bool has_sky_images(const SkySettings& sky) {
    return sky.panorama || !sky.faces.empty();
}

// Some defaults are meant for meshes, and would only blur or tint a 2D picture.
void suit_to_2d(Overruler& rules, Settings& settings, const SceneSummary& scene, const PictureRequest& picture) {
    const bool has_sky = settings.sky.source == SkySource::automatic
                             ? has_sky_images(settings.sky) || settings.shaders.sky
                             : settings.sky.source != SkySource::none;
    const bool is_only_2d = scene.has_2d_content && !scene.has_meshes && !has_sky;
    if (is_only_2d) {
        settings.sky.source = SkySource::none;
        rules.overrule("the scene is 2D", [](Settings& own) {
            switch_off_3d_lighting(own);
            if (own.tonemap == Tonemap::neutral) own.tonemap = Tonemap::none;
            if (own.exposure.mode == ExposureMode::guarded) own.exposure.mode = ExposureMode::manual;
        });
    } else if (!settings.lighting_3d) {
        rules.overrule("lighting_3d is off", switch_off_3d_lighting);
    }
    // Sprites say nothing of their motion, and so TAA would smear them.
    const bool has_edges = scene.has_meshes || scene.has_2d_shapes;
    if (settings.antialiasing == Antialiasing::automatic && scene.has_2d_content && (is_only_2d || picture.in_pixels) &&
        (picture.in_motion || settings.fixed_resolution.enabled || !has_edges))
        settings.antialiasing = Antialiasing::none;
}

// Splats are a finished picture, and smooth. With nothing else in the scene, they are left as they are.
void suit_to_splats(Overruler& rules, Settings& settings, const SceneSummary& scene, const PictureRequest& picture) {
    if (!scene.has_splats) return;
    if (scene.has_glass && settings.refraction.mode == RefractionMode::rays) {
        rules.overrule("rays would find no splats behind glass",
                       [](Settings& own) { own.refraction.mode = RefractionMode::screen; });
    }
    if (scene.triangles > 0 || scene.has_lines || scene.has_billboards || scene.has_2d_content) return;
    rules.overrule("the scene has only splats or points", [](Settings& own) {
        switch_off_3d_lighting(own);
        own.ground.enabled = false;
        if (own.tonemap == Tonemap::neutral) own.tonemap = Tonemap::none;
        if (own.exposure.mode == ExposureMode::guarded) own.exposure.mode = ExposureMode::manual;
    });
    if (settings.antialiasing == Antialiasing::automatic && !picture.has_shutter)
        settings.antialiasing = Antialiasing::none;
}

void suit_to_output(Overruler& rules, const Settings& settings, const PictureRequest& picture) {
    if (picture.is_scene_layer) {
        rules.overrule("a scene layer shows what lies below it, and is handed on in sRGB", [](Settings& own) {
            own.background.mode = BackgroundMode::transparent;
            own.encoding = Encoding::srgb;
        });
    }
    if (picture.output == Output::linear)
        rules.overrule("linear output is not graded", [](Settings& own) { own.grading = {}; });
    if (picture.output == Output::linear && settings.exposure.mode == ExposureMode::guarded)
        rules.overrule("linear output holds any light",
                       [](Settings& own) { own.exposure.mode = ExposureMode::manual; });
}

std::uint32_t choose_tiles(Overruler& rules, const Settings& settings, const gpu::Capabilities& device,
                           const PictureRequest& picture) {
    if (settings.tile_size > 0 && (picture.stays_on_device || settings.fixed_resolution.enabled)) {
        rules.overrule(picture.stays_on_device ? "a picture that stays on the device is drawn in one piece"
                                               : "a fixed resolution is drawn in one piece",
                       [](Settings& own) { own.tile_size = 0; });
    }
    if (picture.csg_tile_size > 0)
        rules.overrule("the faces behind CSG cuts need more memory for each pixel",
                       [&](Settings& own) { own.tile_size = picture.csg_tile_size; });

    const bool fits = fits_in_one_piece(picture.drawn, device);
    if (settings.fixed_resolution.enabled || (fits && settings.tile_size == 0)) return 0;
    const std::uint32_t side = Tiling::rounded_side(settings.tile_size > 0 ? settings.tile_size : usual_tile_side);
    if (side >= std::max(picture.size.width, picture.size.height)) return 0;
    rules.overrule("the picture is drawn in tiles, and one cannot search the whole screen", [](Settings& own) {
        if (own.reflections.mode != ReflectionMode::off) own.reflections.mode = ReflectionMode::rays;
        own.refraction.mode = RefractionMode::rays;
    });
    return side;
}

void suit_to_panorama(Overruler& rules) {
    rules.overrule("a panorama is drawn in faces, which would show their seams", [](Settings& own) {
        if (own.reflections.mode != ReflectionMode::off) own.reflections.mode = ReflectionMode::rays;
        own.depth_of_field.enabled = false;
        own.ground.fade = 0.0f;
        if (own.antialiasing == Antialiasing::taa) own.antialiasing = Antialiasing::automatic;
    });
}

// With every traced effect on, whole paths give a still less error, and sooner. They are taken unless they would lose
// something that the rasteriser shows.
bool paths_are_better(const Settings& settings, const SceneSummary& scene, const PictureRequest& picture) {
    const bool traces_all = settings.gi.enabled && settings.gi.gather == GiGather::automatic &&
                            settings.sky.occlusion && settings.shadows.method == ShadowMethod::rays &&
                            settings.reflections.mode == ReflectionMode::rays &&
                            settings.refraction.mode == RefractionMode::rays;
    const bool has_caustics = settings.caustics.enabled && scene.has_caustic_glass && scene.has_sharp_lights;
    const bool is_traceable = !scene.has_2d_content && !scene.has_lines && !scene.has_billboards &&
                              !scene.has_users_shaders && !scene.has_mirrors && !settings.height_fog.enabled &&
                              !has_caustics && !scene.has_splats && !settings.edges.enabled;
    const ReflectionSettings& reflections = settings.reflections;
    const bool is_physical = reflections.intensity == 1.0f &&
                             reflections.miss.sky + reflections.miss.ground == Vec3(0.0f) &&
                             settings.sky.reflection_intensity == 1.0f;
    return traces_all && is_traceable && is_physical && settings.view == ViewMode::lit &&
           settings.antialiasing != Antialiasing::taa && !picture.in_motion && !picture.shows_samples;
}

void suit_sky(Overruler& rules, const Settings& settings, const SceneSummary& scene) {
    const bool has_shadows = settings.shadows.enabled && settings.view == ViewMode::lit && scene.has_meshes;
    if (!has_shadows) {
        rules.overrule("it would cast no shadow", [](Settings& own) { own.sky.sun = false; });
    } else if (settings.sky.reflection_intensity != 1.0f) {
        rules.overrule("a real sun's highlight cannot be scaled", [](Settings& own) { own.sky.sun = false; });
    }
}

// The backdrop runs on past the picture's edges, so its shadows need not fade there.
void choose_studio_floor(Settings& settings, const SceneSummary& scene, bool in_motion) {
    const bool shows_studio = settings.sky.source == SkySource::studio &&
                              settings.background.mode == BackgroundMode::sky && !settings.shaders.sky &&
                              settings.view == ViewMode::lit;
    if (!shows_studio || !settings.sky.studio_floor || !settings.shadows.enabled || scene.triangles == 0 || in_motion)
        return;
    settings.ground.enabled = true;
    settings.ground.fade = 0.0f;
}

// On lavapipe our own hierarchy is the faster, and builds far sooner.
RayBackend choose_ray_backend(const gpu::Capabilities& device) {
    if (device.info.is_cpu || !device.accelerates_rays()) return RayBackend::bvh;
    return device.ray_queries ? RayBackend::query : RayBackend::pipeline;
}

void choose_automatic(Settings& settings, const SceneSummary& scene, const gpu::Capabilities& device, bool in_motion) {
    settings.geometry.path = choose_geometry_path(settings.geometry.path, device);
    if (settings.rays.backend == RayBackend::automatic) settings.rays.backend = choose_ray_backend(device);
    if (settings.sky.source == SkySource::automatic && !has_sky_images(settings.sky))
        settings.sky.source = scene.has_own_lighting ? SkySource::none : SkySource::studio;
    if (settings.gi.gather == GiGather::automatic) settings.gi.gather = in_motion ? GiGather::surfels : GiGather::rays;
    if (settings.shadows.local_count < 0)
        settings.shadows.local_count = in_motion ? shadowed_lamps_in_motion : shadowed_lamps_in_a_still;
    if (settings.shading == Shading::automatic) settings.shading = Shading::forward;
}

void choose_sampling(Overruler& rules, Plan& plan, const PictureRequest& picture) {
    Settings& settings = plan.settings;
    const bool in_motion = picture.in_motion;
    const bool traces_paths = settings.path_tracing.enabled;
    if (traces_paths && settings.antialiasing == Antialiasing::taa)
        rules.overrule("paths are spread over the pixel",
                       [](Settings& own) { own.antialiasing = Antialiasing::automatic; });
    plan.has_taa = settings.antialiasing == Antialiasing::taa ||
                   (settings.antialiasing == Antialiasing::automatic && in_motion && !traces_paths &&
                    settings.view == ViewMode::lit && !picture.is_panoramic);
    if (!plan.has_taa && settings.render_scale != 1.0f)
        rules.overrule("only TAA scales a picture up", [](Settings& own) { own.render_scale = 1.0f; });
    plan.samples_time = picture.has_shutter && !in_motion && !plan.has_taa && settings.samples > 1;
    if (plan.samples_time) settings.samples = std::max(settings.samples, least_moments);
    plan.converges = !traces_paths && !in_motion && !plan.samples_time && settings.noise > 0.0f;
    const bool takes_one = traces_paths || in_motion ||
                           (settings.antialiasing == Antialiasing::none && !plan.converges && !plan.samples_time);
    plan.samples = takes_one ? 1 : settings.samples;
}

// Where two features cannot both be had, the one that is nearer the truth wins.
void settle_conflicts(Overruler& rules, const Plan& plan, bool wants_paths) {
    const Settings& settings = plan.settings;
    if (settings.path_tracing.enabled) {
        if (!wants_paths) return;
        // Camera textures are still rasterised with these.
        Settings main = settings;
        main.ssao.enabled = main.gi.enabled = main.sky.occlusion = main.caustics.enabled = false;
        main.reflections.mode = ReflectionMode::off;
        if (main.shading == Shading::deferred) main.shading = Shading::forward;
        return rules.note("the path tracer finds all light by itself", settings, main);
    }
    if (settings.transparency.method == TransparencyMethod::sorted && settings.refraction.mode == RefractionMode::rays)
        rules.overrule("sorted transparency has no nearest glass to trace from",
                       [](Settings& own) { own.refraction.mode = RefractionMode::screen; });
    if (settings.caustics.enabled && !settings.shadows.enabled)
        rules.overrule("caustics take the place of shadows, which are off",
                       [](Settings& own) { own.caustics.enabled = false; });
    if (settings.caustics.enabled && plan.scene.has_caustic_glass && settings.shadows.method != ShadowMethod::rays)
        rules.overrule("caustics need traced shadows", [](Settings& own) { own.shadows.method = ShadowMethod::rays; });

    const LaterLight later = plan.of_view(ViewRole::main).later;
    if ((later.diffuse_rays || later.specular_rays) && settings.shading == Shading::deferred)
        rules.overrule("the G-buffer cannot hold what traced light needs",
                       [](Settings& own) { own.shading = Shading::forward; });
    if (later.diffuse_rays && settings.ssao.enabled) {
        Settings main = settings;
        main.ssao.enabled = false;
        rules.note("rays find the occlusion", settings, main);
    }
}

// Whether all that the picture shows is the same in a view that is rolled and has finer pixels.
bool can_be_drawn_in_sheets(const Plan& plan, const PictureRequest& picture) {
    const Settings& settings = plan.settings;
    const SceneSummary& scene = plan.scene;
    const ViewPlan view = plan.of_view(ViewRole::main);
    const bool goes_by_pixels = scene.has_2d_content || scene.has_lines || scene.has_users_shaders ||
                                scene.has_mirrors || scene.has_cuts || !settings.lighting_3d ||
                                view.mode != ViewMode::lit;
    const bool filters_frames = plan.has_taa || plan.converges || plan.samples_time || view.gathers() ||
                                view.traces_shadows || view.later.screen_reflections ||
                                settings.depth_of_field.enabled || settings.height_fog.enabled ||
                                settings.edges.enabled;
    return !goes_by_pixels && !filters_frames && picture.has_square_pixels && !picture.shows_samples;
}

void choose_lattice(Plan& plan, const gpu::Capabilities& device, const PictureRequest& picture) {
    if (plan.samples < least_samples_in_sheets || !can_be_drawn_in_sheets(plan, picture)) return;
    const Lattice lattice(plan.samples);
    const std::size_t most = square<std::size_t>(device.max_image_side / 2);
    // Small sheets save memory, but each may draw all the triangles. Glass looks anywhere in the picture, so needs one.
    const std::size_t wanted = plan.scene.has_glass ? large_sheet_area : 16 * plan.scene.triangles;
    plan.sheet_area =
        std::min(std::max(std::clamp(wanted, least_sheet_area, large_sheet_area), picture.drawn.area()), most);
    const Size whole = lattice.size_for(picture.drawn);
    if (plan.scene.has_glass && (whole.area() > plan.sheet_area || !fits_in_one_piece(whole, device))) return;
    plan.lattice = lattice;
    plan.samples = lattice.samples();
}

// A second pass over the triangles pays where they are large, and shading is slow: in a sheet, or with textures.
bool prepass_pays(const Plan& plan, const PictureRequest& picture) {
    return plan.lattice || (plan.scene.has_textured_solids && plan.scene.triangles <= picture.drawn.area() / 8);
}

// It costs more for each pixel than forward shading, and far less for each triangle. It knows the built-in material
// alone, and filters textures with one tap.
bool visibility_buffer_pays(const Plan& plan, const gpu::Capabilities& device, const PictureRequest& picture) {
    const Settings& settings = plan.settings;
    const SceneSummary& scene = plan.scene;
    const ViewPlan view = plan.of_view(ViewRole::main);
    const bool is_able = device.primitive_ids && settings.geometry.path == GeometryPath::indexed &&
                         choose_anisotropy(settings.anisotropy, device) == 1 && !scene.has_users_shaders &&
                         !scene.has_cuts && !scene.has_lines && view.mode == ViewMode::lit && !view.gathers() &&
                         !view.later.screen_reflections;
    const std::size_t pixels = picture.drawn.area() * (plan.lattice ? plan.samples : 1);
    return is_able && scene.has_textured_solids && scene.triangles > pixels / 16;
}

// Its guides are traced, so it would blur what rays cannot see.
bool denoiser_helps(const Plan& plan, const PictureRequest& picture) {
    const Settings& settings = plan.settings;
    const bool gathers = plan.of_view(ViewRole::main).later.diffuse_rays && settings.view == ViewMode::lit &&
                         !plan.has_taa && !plan.scene.has_2d_content && !plan.scene.has_lines &&
                         !plan.scene.has_splats && !settings.edges.enabled;
    return settings.denoiser != Denoising::none && !picture.in_motion && (settings.path_tracing.enabled || gathers);
}

// The sky can wait for presentation if nothing filters it, or is mixed with it in any way but "over".
void place_sky(Plan& plan, const PictureRequest& picture) {
    const Settings& settings = plan.settings;
    const bool fills_view = plan.scene.has_2d_content || settings.ground.enabled || settings.height_fog.enabled ||
                            settings.path_tracing.enabled || settings.view != ViewMode::lit;
    const bool is_filtered = settings.bloom.enabled || settings.depth_of_field.enabled ||
                             settings.fixed_resolution.enabled || picture.is_distorted ||
                             (plan.has_taa && picture.has_shutter);
    const bool has_sky = settings.background.mode == BackgroundMode::sky;
    plan.defers_sky = has_sky && !settings.shaders.sky && !fills_view && !is_filtered;
    plan.keeps_to_bounds = (plan.defers_sky || !has_sky) && !fills_view && !plan.scene.has_lines &&
                           !plan.scene.has_splats && !settings.edges.enabled;
}

// Simplifying a mesh takes about as long as a CPU takes to draw it 8 times. A GPU goes by the same rule, so that it
// draws the same picture.
Detail choose_detail(const Plan& plan, const PictureRequest& picture) {
    const GeometrySettings& geometry = plan.settings.geometry;
    const bool simplifies = geometry.lod && plan.scene.triangles >= picture.size.area() / 4;
    const std::size_t frames = plan.lattice ? 2 : plan.samples;
    const std::size_t copies = picture.in_motion ? 1 : divide_up<std::size_t>(8, frames * picture.sequence_length);
    return {geometry.lod_error * (plan.samples > 1 ? 0.5f : 1.0f),
            simplifies ? copies : std::numeric_limits<std::size_t>::max()};
}

}  // namespace

// Meshlets cost a CPU more than they save it, and have not been measured to win on a GPU.
GeometryPath choose_geometry_path(GeometryPath wanted, const gpu::Capabilities& device) {
    if (wanted == GeometryPath::mesh && !device.mesh_shaders)
        throw Error(text("geometry.path: {} has no mesh shaders under {}", device.info.name, device.info.backend),
                    Error::Kind::device);
    return wanted == GeometryPath::automatic ? GeometryPath::indexed : wanted;
}

// A GPU's texture units do it nearly for nothing. A CPU takes several times as long over each tap.
int choose_anisotropy(int wanted, const gpu::Capabilities& device) {
    return wanted > 0 ? wanted : device.info.is_cpu ? 1 : 8;
}

// Some images stack two of the view's size.
bool fits_in_one_piece(Size size, const gpu::Capabilities& device) {
    return size.area() <= largest_piece && 2 * std::max(size.width, size.height) <= device.max_image_side;
}

Plan make_plan(const Settings& wanted, const SceneSummary& scene, const gpu::Capabilities& device,
               const PictureRequest& picture) {
    Plan plan{.settings = wanted, .scene = scene};
    Settings& settings = plan.settings;
    Overruler rules(wanted, plan);
    if (settings.view != ViewMode::lit) rules.overrule("the view is a diagnostic one", suit_to_view_mode);
    suit_to_2d(rules, settings, scene, picture);
    suit_to_splats(rules, settings, scene, picture);
    suit_to_output(rules, settings, picture);
    plan.tile_side = choose_tiles(rules, settings, device, picture);
    if (picture.is_panoramic) suit_to_panorama(rules);
    if (!settings.path_tracing.enabled && paths_are_better(settings, scene, picture)) {
        settings.path_tracing.enabled = true;
        settings.path_tracing.noise = settings.noise;
    }
    choose_automatic(settings, scene, device, picture.in_motion);
    suit_sky(rules, settings, scene);
    choose_studio_floor(settings, scene, picture.in_motion);
    choose_sampling(rules, plan, picture);
    plan.has_ambient_light = settings.sky.source != SkySource::none || scene.has_probes ||
                             settings.ambient + settings.hemisphere.sky + settings.hemisphere.ground != Vec3(0.0f);
    settle_conflicts(rules, plan, wanted.path_tracing.enabled);
    plan.denoises = denoiser_helps(plan, picture);
    choose_lattice(plan, device, picture);
    place_sky(plan, picture);
    plan.has_visibility_buffer = wanted.shading == Shading::automatic && visibility_buffer_pays(plan, device, picture);
    plan.has_prepass = prepass_pays(plan, picture);
    plan.shares_ssao = plan.tile_side > 0 || (plan.samples > 1 && !plan.has_taa && !plan.lattice && !plan.samples_time);
    plan.raster = {settings.geometry.path, choose_detail(plan, picture), settings.geometry.occlusion,
                   settings.geometry.backface_culling, std::max(settings.csg.layers, picture.csg_layers)};
    return plan;
}

// Only the main view traces the light from around. Mirrors and probes also go without the effects that search the
// screen.
ViewPlan Plan::of_view(ViewRole role) const {
    const bool is_main = role == ViewRole::main;
    const bool is_camera = role < ViewRole::mirror;
    ViewPlan view{.mode = is_main ? settings.view : ViewMode::lit};

    // A probe has the occluders in its picture.
    const bool occludes_sky = settings.sky.occlusion && has_ambient_light;
    view.later.diffuse_rays = is_main && (occludes_sky || settings.gi.enabled);
    view.later.specular_rays =
        is_main && (settings.reflections.mode >= ReflectionMode::rays || (occludes_sky && !scene.has_probes));
    view.later.screen_reflections =
        is_camera && settings.reflections.mode != ReflectionMode::off && !view.later.specular_rays;
    view.has_ssao = is_camera && settings.ssao.enabled && !view.later.diffuse_rays &&
                    (has_ambient_light || settings.ssao.direct > 0.0f || view.mode == ViewMode::occlusion);
    // No map can hold the shadow of an area light.
    const bool traces_all = settings.shadows.method == ShadowMethod::rays;
    view.traces_shadows =
        is_camera && settings.shadows.enabled &&
        ((traces_all && scene.has_shadowing_suns) ||
         (settings.shadows.local && (traces_all ? scene.has_shadowing_lamps : scene.has_shadowing_area_lamps)));
    view.has_caustics = view.traces_shadows && settings.caustics.enabled && scene.has_caustic_glass;
    view.is_deferred = settings.shading == Shading::deferred;
    view.has_visibility_buffer = is_main && has_visibility_buffer;
    view.has_prepass = settings.geometry.depth_prepass || (is_main && has_prepass) || view.mode == ViewMode::wireframe;
    view.sorts_transparency =
        settings.transparency.method == TransparencyMethod::sorted || !view.shows_light() || !scene.needs_order;
    view.traces_glass =
        is_main && scene.has_glass && !view.sorts_transparency && settings.refraction.mode == RefractionMode::rays;
    // A hidden sky still shows in reflections.
    view.shows_sky = (settings.background.mode == BackgroundMode::sky && !(is_main && defers_sky)) || !is_camera;
    view.has_ground = is_main && settings.ground.enabled;
    return view;
}

}  // namespace lambent
