#include "render/frame/job.h"

#include "core/clock.h"
#include "core/math.h"
#include "core/text.h"
#include "scene/tables.h"

namespace lambent {
namespace {

shader::Globals describe_globals(const Scene& scene, const Settings& settings, const View& view) {
    const FogSettings& fog = settings.fog;
    return {.time = static_cast<float>(scene.time()),
            .eye = view.origin,
            .eye_forward = view.forward(),
            .near = view.near,
            .far = std::min(view.far, 1e9f),
            .fog_color = fog.color,
            .fog_density = fog.mode == FogMode::off ? 0.0f : fog.density,
            .fog_start = fog.start,
            .view_mode = static_cast<std::uint32_t>(settings.view)};
}

}  // namespace

Job::Job(DeviceContext& device, SceneMemory& kept, Scene& scene, const RenderOptions& given, PictureRequest request,
         double start_ms)
    : context(device), memory(kept), world(scene), options(given), start_ms_(start_ms) {
    frame.stats.passes.push_back({"update scene", "host", 0.0, now_ms() - start_ms});
    const Settings& settings = options.settings ? *options.settings : world.settings;
    const gpu::Capabilities& capabilities = context.device->capabilities();
    on_host("sync scene", [&] { catch_up(settings); });

    const FixedResolutionSettings& fixed = settings.fixed_resolution;
    if (fixed.enabled && std::max(options.size.width, options.size.height) > capabilities.max_image_side)
        fail("at a fixed resolution, each side of the picture may have {} pixels", capabilities.max_image_side);
    const Size pixels = fixed.enabled ? Size(fixed.width, fixed.height) : options.size;
    viewpoint = options.viewpoint ? *options.viewpoint : viewpoint_of(world, pixels);
    camera = {make_view(viewpoint, pixels, memory.cache->bounds(world)), lens_of(viewpoint.camera, pixels)};

    request.size = options.size;
    const View drawn = views_for(camera, {{}, pixels}).front();
    request.drawn = camera.is_panoramic() ? pixels : drawn.size;
    request.output = options.output;
    request.in_motion = options.in_motion;
    request.in_pixels = camera.view.in_pixels;
    request.has_square_pixels = std::abs(drawn.pixel_sides().x / drawn.pixel_sides().y - 1.0f) < 1e-6f;
    request.is_distorted = camera.is_resampled();
    request.is_panoramic = camera.is_panoramic();
    request.has_shutter = viewpoint.camera.shutter > 0.0f;
    request.sequence_length = options.sequence_length;
    request.csg_layers = memory.csg_layers;
    GpuScene& gpu = memory.cache->gpu;
    gpu.set_sky_sun({});
    plan = make_plan(settings, memory.cache->summary(world), capabilities, request);
    on_host("make sky", [&] { ambient = context.skies.ambient_light(*context.device, gpu, plan.settings); });
    if (const std::optional<PlacedLight> sun = sun_of(ambient, plan.settings.shadows)) {
        gpu.set_sky_sun(sun);
        plan = make_plan(settings, memory.cache->summary(world), capabilities, request);
    }
    frame.overruled = plan.overruled;
    frame.ev = plan.settings.exposure.ev;
}

void Job::follow_scene() {
    world.update();
    memory.cache->sync(world, plan.settings, changes_since(world, memory.cursor), false);
}

void Job::catch_up(const Settings& settings) {
    const GpuSceneOptions wanted{
        choose_geometry_path(settings.geometry.path, context.device->capabilities()) != GeometryPath::indexed,
        choose_anisotropy(settings.anisotropy, context.device->capabilities())};
    const std::optional<std::span<const Change>> changes = changes_since(world, memory.cursor);
    context.build_rounds += context.builds.begin_frame(options.live);
    const bool has_new_builds = std::exchange(memory.build_rounds, context.build_rounds) != context.build_rounds;
    // After a camera cut, a still must have the bytes that a new renderer would give it.
    const bool forgets = options.cut && !options.in_motion;

    std::unique_ptr<SceneCache>& cache = memory.cache;
    bool goes_on = changes && cache && cache->gpu.options == wanted;
    if (goes_on) {
        cache->gpu.tracks_motion = (options.in_motion && settings.antialiasing != Antialiasing::none) ||
                                   std::ranges::contains(options.channels, Channel::motion);
        cache->sync(world, settings, changes, has_new_builds);
        // A camera's texture may show its own last picture.
        goes_on = !forgets || (!cache->gpu.batches().is_reshuffled && !cache->shows_cameras(world));
    }
    if (!goes_on) {
        cache.reset();
        cache = std::make_unique<SceneCache>(wanted, context.builds);
        cache->sync(world, settings, std::nullopt, has_new_builds);
        memory.camera.reset();
        memory.warmed_kinds = 0;
    }
    if (!goes_on || forgets) {
        cache->rays.forget_past();
        cache->probes = {};
        // A sun's maps know what they were drawn from.
        ShadowHistory sun_shadows = goes_on ? std::move(memory.history.main.sun_shadows) : ShadowHistory();
        memory.history = {};
        memory.history.main.sun_shadows = std::move(sun_shadows);
        memory.accumulation.forget_past();
        memory.exposure = {};
    }
    if (!cache->cutters.has_receivers()) memory.csg_layers = 0;
    cache->probes.sync(*context.device, world);
}

gpu::Ticket Job::run(const Step& step, const std::function<void(const FrameInputs&)>& add_passes) {
    if (options.stop.stop_requested()) throw Error("the render was cancelled", Error::Kind::cancelled);
    FrameGraph graph(*context.device);
    SceneCache& cache = *memory.cache;
    const SceneResources scene = on_host("upload", [&] {
        return cache.gpu.add_uploads(graph, world, plan.raster.detail.lod_min_copies,
                                     describe_globals(world, plan.settings, step.view));
    });
    const FrameInfo info{.exposure = std::exp2(frame.ev),
                         .color_format = options.output == Output::linear || options.is_16_bit ? graph.precise_format()
                                                                                               : gpu::Format::rgba16f,
                         .is_linear = options.output == Output::linear,
                         .is_denoised = plan.denoises,
                         .in_motion = options.in_motion,
                         .is_camera_cut = options.cut || plan.tile_side > 0 || camera.is_panoramic(),
                         .samples = plan.lattice ? 1 : plan.samples,
                         .sample = step.sample,
                         .noise = step.noise + 7919 * (plan.settings.seed % 65521u),
                         .continues = options.in_motion || step.repeats,
                         .repeats = step.repeats,
                         .light_changes = !step.repeats && cache.gpu.has_light_changed(),
                         .update = cache.gpu.update_count(),
                         .counts = graph.add_zeroed_buffer("counts", 2 * sizeof(shader::Counts))};
    const Rasterizer raster{scene, cache.cutters, info, plan.raster, frame.stats};
    const Tracer tracer(scene, cache.cutters, cache.rays, plan.settings.rays.backend);
    View view = step.view;
    view.dither = info.dither();
    // Shaders that undo the jitter must be told what the rasteriser will make of it.
    const float snap = context.device->capabilities().vertex_snap;
    view.jitter = snap * trunc(view.jitter / snap);
    on_host("build graph",
            [&] { add_passes({graph, world, plan, info, cache, scene, raster, tracer, ambient, view}); });

    auto [ticket, timings] =
        context.runner.submit(graph, options.times_passes, step.draws_graph ? &frame.graph : nullptr);
    note(std::move(timings));
    if (step.waits) context.runner.wait(ticket);
    return ticket;
}

Job::HostPass::HostPass(Job& job, std::string_view name)
    : passes_(job.frame.stats.passes), index_(passes_.size()), start_ms_(now_ms()) {
    passes_.push_back({std::string(name), "host", start_ms_ - job.start_ms_});
}

Job::HostPass::~HostPass() {
    passes_[index_].cpu_ms = now_ms() - start_ms_;
}

void Job::note(std::vector<PassTiming> passes) {
    constexpr std::string_view queue_names[] = {"graphics", "compute", "transfer"};
    for (PassTiming& pass : passes) {
        frame.stats.passes.push_back({std::move(pass.name), std::string(queue_names[std::to_underlying(pass.queue)]),
                                      pass.cpu_start_ms - start_ms_, pass.cpu_ms,
                                      std::max(pass.gpu_start_ms - start_ms_, 0.0), pass.gpu_ms});
    }
}

}  // namespace lambent
