#include "render/device_renderer.h"

#include "core/clock.h"
#include "core/math.h"
#include "core/text.h"
#include "render/diagnostics/view_modes.h"
#include "render/dof/dof.h"
#include "render/flat/flat.h"
#include "render/lens/lens.h"
#include "render/present/emptiness.h"
#include "render/present/exposure.h"
#include "render/present/present.h"
#include "render/present/records.h"
#include "render/present/settling.h"
#include "render/rays/tracing.h"
#include "render/ui/overlay.h"
#include "render/view/tiles.h"
#include "scene/flat/layers.h"
#include "scene/tables.h"

namespace lambent {
namespace {

constexpr std::uint32_t max_side = 65535;
constexpr std::size_t max_pixels = 1uz << 30;
constexpr std::uint32_t preview_side = 2048;
constexpr int most_csg_layers = 4096;
constexpr std::uint32_t least_csg_tile = 64;  // pixels

// Thrown to draw a picture again, with more room for the faces behind its cuts.
struct CsgShortage {
    bool of_memory = false;
};

// Meshlets save a GPU triangles, but cost a CPU more than they save it.
GeometryPath choose_path(GeometryPath wanted, const gpu::Capabilities& device) {
    if (wanted == GeometryPath::mesh && !device.mesh_shaders)
        throw Error(text("geometry.path: {} has no mesh shaders", device.info.name), Error::Kind::device);
    if (wanted != GeometryPath::automatic) return wanted;
    return device.mesh_shaders && !device.info.is_cpu ? GeometryPath::mesh : GeometryPath::indexed;
}

// Simplifying a mesh takes about as long as drawing it 8 times on a CPU, and thousands of times on a GPU.
std::size_t copies_that_pay(const Settings& settings, const RenderOptions& options, std::size_t samples,
                            std::size_t triangles, bool is_cpu) {
    if (!settings.geometry.lod || triangles < options.size.area() / 4) return std::numeric_limits<std::size_t>::max();
    return options.in_motion ? 1 : divide_up(is_cpu ? 8uz : 2000uz, samples);
}

shader::Globals describe_globals(const Scene& scene, const View& view) {
    const FogSettings& fog = scene.settings.fog;
    return {.time = static_cast<float>(scene.time()),
            .eye = view.origin,
            .eye_forward = view.forward(),
            .near = view.near,
            .far = std::min(view.far, 1e9f),
            .fog_color = fog.color,
            .fog_density = fog.mode == FogMode::off ? 0.0f : fog.density,
            .fog_start = fog.start,
            .view_mode = static_cast<std::uint32_t>(scene.settings.view)};
}

void check(const RenderOptions& options) {
    const auto [width, height] = options.size;
    if (options.size.area() == 0 || std::max(width, height) > max_side)
        fail("a picture of {}x{}: each side must be from 1 to {}", width, height, max_side);
    if (options.size.area() > max_pixels) fail("a picture of {}x{}: it may have {} pixels", width, height, max_pixels);
    if (!options.viewpoint) return;
    within("viewpoint", [&] {
        Codec<Transform>::check(options.viewpoint->pose);
        Codec<Camera>::check(options.viewpoint->camera);
    });
}

}  // namespace

// One call to render.
struct DeviceRenderer::Job {
    Scene& scene;
    const RenderOptions& options;
    Settings settings;
    std::span<const Image> layers;
    Display* display = nullptr;
    const bool traces_paths = settings.path_tracing.enabled;
    const bool settles = !traces_paths && !options.in_motion && settings.noise > 0.0f;
    const std::uint32_t samples =  // that are rasterised, at most
        traces_paths || options.in_motion || (settings.antialiasing == Antialiasing::none && !settles)
            ? 1
            : settings.samples;
    const bool has_taa =
        !traces_paths &&
        (settings.antialiasing == Antialiasing::taa ||
         (settings.antialiasing == Antialiasing::automatic && options.in_motion && settings.view == ViewMode::lit));
    const double start_ms = now_ms();

    GeometryPath path = GeometryPath::indexed;
    const Sky* sky = nullptr;
    Bounds bounds;
    LensView camera;
    Tiling tiling;
    float metered_stops = 0.0f;
    bool is_metering = false;
    bool has_incident_light = false;  // the last frame metered that too
    bool checks_contents = false;     // it is not yet known to show anything
    std::uint32_t contents = 0;
    Frame frame;

    // The rest is of the piece that is being drawn: the picture, a tile of it, or a preview.
    LensView source;  // the picture that it is part of
    gpu::Rect area;
    bool is_preview = false;
    View view;
    Size size;  // of the view, once TAA has scaled it up
    bool has_drawn = false;
    bool has_picture = false;
    Settling settling;

    // Nothing of its frame need come back to the host.
    bool flies() const {
        return display && options.in_motion && !traces_paths && settings.exposure.mode == ExposureMode::manual;
    }
    // Smaller tiles leave each pixel more memory.
    bool can_split() const {
        return !display && !options.in_motion && !settings.fixed_resolution.enabled &&
               (settings.tile_size == 0 || std::cmp_greater(settings.tile_size, least_csg_tile));
    }
    bool is_cut() const { return options.cut || tiling.is_split(); }

    // One that stops when it has settled needs points that are spread well at any count.
    Vec2 jitter_of(std::uint32_t sample) const {
        if (traces_paths || settings.antialiasing == Antialiasing::none) return Vec2(0.0f);
        return (settles ? halton(sample + 1) : hammersley(sample, samples)) - 0.5f;
    }

    void aim(const GpuScene& drawn_scene, const gpu::Capabilities& device) {
        bounds = grown(scene.bounds(), drawn_scene.materials().greatest_reach());
        Bounds seen = bounds;
        for (const PlacedEmitter& emitter : std::views::values(drawn_scene.emitters())) seen.add(emitter.bounds);
        const FixedResolutionSettings& fixed = settings.fixed_resolution;
        if (fixed.enabled && std::max(options.size.width, options.size.height) > device.max_image_side)
            fail("at a fixed resolution, each side of the picture may have {} pixels", device.max_image_side);
        const Size pixels = fixed.enabled ? Size(fixed.width, fixed.height) : options.size;
        const Viewpoint viewpoint = options.viewpoint ? *options.viewpoint : viewpoint_of(scene, pixels);
        camera = {make_view(viewpoint, pixels, seen), lens_of(viewpoint.camera, pixels)};
        begin_piece(camera, {{}, pixels});
        tiling = Tiling(pixels, size, settings, device);
        if (tiling.is_split()) suit_to_tiles(settings);
    }

    void begin_piece(const LensView& picture, const gpu::Rect& part) {
        source = picture;
        area = part;
        has_drawn = has_picture = false;
        settling = {};
        view = view_for(picture, area);
        view.seed = settings.seed;
        size = view.size;
        const float scale = has_taa ? settings.render_scale : 1.0f;
        const glm::uvec2 drawn(ceil(scale * Vec2(size.width, size.height)));
        view.size = {drawn.x, drawn.y};
        view.point_size = std::max(scale * settings.geometry.point_size, 1.0f);
        // The samples do part of the filtering that mipmaps would.
        view.texture_bias =
            has_taa ? std::log2(scale) - 1.0f : std::max(-0.5f * std::log2(static_cast<float>(samples)), -2.0f);
    }

    template <class Work>
    auto on_host(std::string_view name, const Work& work) {
        const double start = now_ms();
        auto& passes = frame.stats.passes;
        const std::size_t index = passes.size();
        passes.push_back({std::string(name), "host", start - start_ms});
        work();
        passes[index].cpu_ms = now_ms() - start;
    }

    void note(std::vector<PassTiming> passes) {
        constexpr std::string_view queue_names[] = {"graphics", "compute", "transfer"};
        for (PassTiming& pass : passes) {
            frame.stats.passes.push_back(
                {std::move(pass.name), std::string(queue_names[std::to_underlying(pass.queue)]),
                 pass.cpu_start_ms - start_ms, pass.cpu_ms, std::max(pass.gpu_start_ms - start_ms, 0.0), pass.gpu_ms});
        }
    }
};

DeviceRenderer::DeviceRenderer(std::unique_ptr<gpu::Device> device)
    : device_(std::move(device)),
      runner_(*device_),
      blanks_{upload_image(*device_, Image({1, 1}), gpu::Format::rgba8),
              upload_image(*device_, Pixels<float>({1, 1}), gpu::Format::depth32, {.compares = true}),
              upload_image(*device_, Pixels<glm::uvec4>({1, 1}), gpu::Format::rgba32u, gpu::nearest_sampler)},
      builds_(*device_) {}

void DeviceRenderer::catch_up(Job& job) {
    const GpuSceneOptions wanted{job.path != GeometryPath::indexed, job.settings.anisotropy};
    std::optional<std::span<const Change>> changes = changes_since(job.scene, kept_->cursor);
    build_rounds_ += builds_.begin_frame(job.options.live);
    const bool has_new_builds = std::exchange(kept_->build_rounds, build_rounds_) != build_rounds_;
    const bool forgets = job.options.cut && !job.options.in_motion;
    bool goes_on = changes && kept_->scene && kept_->scene->options == wanted;
    if (goes_on) {
        kept_->scene->tracks_motion =
            (job.has_taa && job.options.in_motion) || std::ranges::contains(job.options.channels, Channel::motion);
        kept_->scene->sync(job.scene, changes, has_new_builds);
        // A camera's texture may show its own last picture.
        goes_on = !forgets || (!kept_->scene->is_reshuffled() && !kept_->scene->shows_cameras());
    }
    if (!goes_on) {
        kept_->scene.reset();
        kept_->scene = std::make_unique<GpuScene>(wanted, builds_);
        kept_->scene->sync(job.scene, std::nullopt, has_new_builds);
        kept_->rays = std::make_unique<RayScene>(builds_);
        kept_->camera.reset();
    }
    if (!goes_on || forgets) {
        kept_->rays->forget_past();
        kept_->probes = {};
        kept_->history = {};
        kept_->taa = {};
        kept_->metered_stops.reset();
    }
    if (!kept_->scene->cutters().has_receivers()) csg_layers_ = 0;
    if (!job.has_taa) kept_->taa = {};
    if (!job.traces_paths) kept_->paths = {};
    job.sky = skies_.get(*device_, choose_sky(job.settings.sky, job.scene, *kept_->scene));
    kept_->probes.sync(*device_, job.scene);
}

void DeviceRenderer::add_meter(Job& job, const FrameContext& frame, ImageId light,
                               std::optional<BufferId> incident_light) {
    constexpr std::size_t bytes = sizeof(float) * square(shader::meter_side);
    if (job.settles || job.is_metering) kept_->meter.add(frame.graph, add_metering(frame.graph, light), bytes);
    if (incident_light) kept_->incident_meter.add(frame.graph, *incident_light, bytes);
    job.has_incident_light = incident_light.has_value();
}

// Only a round that has run tells whether another is needed, so the last one just presents.
void DeviceRenderer::add_path_round(Job& job, const FrameContext& frame) {
    job.has_picture = frame.sample > 0 && kept_->paths.progress() == 1.0f;
    const ImageId light = kept_->paths.add_round(frame, job.view, job.sky, kept_->probes);
    add_meter(job, frame, light,
              frame.meters_incident_light ? std::optional(add_traced_incident_metering(frame, job.view, light))
                                          : std::nullopt);
    if (job.has_picture || job.display) add_picture(job, frame, light);
}

void DeviceRenderer::add_picture(Job& job, const FrameContext& frame, ImageId light) {
    FrameGraph& graph = frame.graph;
    if (job.checks_contents) kept_->contents.add(graph, add_contents_check(graph, light), sizeof job.contents);
    if (job.source.lens.distorts) light = add_distortion(graph, light, job.view, job.source.lens, job.area);
    Glare glare{light};
    if (job.tiling.is_split() && job.settings.bloom.enabled) {
        glare = {graph.import_target("preview", kept_->preview, fitted(job.options.size, preview_side),
                                     gpu::Format::rgba16f),
                 region_of(job.area, job.options.size)};
        if (job.is_preview) add_to_sum(graph, light, 1.0f, glare.light, true);
    }
    if (job.is_preview) return;
    const gpu::Rect part = job.tiling.is_split() ? job.area : gpu::Rect{{}, job.options.size};
    const std::optional<ImageId> overlay = add_overlay(frame, job.options.size, part, job.layers);
    const ImageId picture = add_presentation(graph, light, glare, overlay, job.settings, part.size, job.options.output);
    job.display ? job.display->add(graph, picture) : kept_->picture.add(graph, picture);
}

void DeviceRenderer::add_raster_sample(Job& job, const FrameContext& frame, const Canvas& canvas) {
    FrameGraph& graph = frame.graph;
    ImageId light = canvas.color;
    add_meter(job, frame, light, canvas.incident_light);
    if (job.has_taa) {
        light = kept_->taa.add(frame, job.view, canvas);
    } else if (job.samples > 1) {
        light = graph.import_target("sum", kept_->sum, job.view.size, gpu::Format::rgba32f);
        add_to_sum(graph, canvas.color, 1.0f / static_cast<float>(job.samples), light, frame.sample == 0);
    }
    const std::uint32_t taken = frame.sample + 1;
    job.has_picture = taken == job.samples || job.settling.error() < job.settings.noise;
    if (!job.has_picture && !job.display) return;
    job.frame.stats.samples = taken;
    if (taken < job.samples && !job.has_taa)
        light = add_widening(graph, light, static_cast<float>(job.samples) / static_cast<float>(taken));
    if (job.settings.depth_of_field.enabled)
        light = add_depth_of_field(frame, job.view, light, canvas.depth, !job.options.in_motion);
    add_picture(job, frame, light);
}

std::vector<View> DeviceRenderer::faces_to_capture(const Job& job) const {
    return job.has_drawn || job.traces_paths ? std::vector<View>() : kept_->probes.faces_to_capture(job.bounds);
}

FrameContext DeviceRenderer::begin_frame(Job& job, FrameGraph& graph, std::uint32_t sample) {
    GpuScene& scene = *kept_->scene;
    const Detail detail{
        job.settings.geometry.lod_error * (job.samples > 1 ? 0.5f : 1.0f),
        copies_that_pay(job.settings, job.options, job.samples, scene.batches().triangle_count, info().is_cpu)};
    SceneSlots slots;
    job.on_host("upload", [&] {
        slots = scene.add_passes(graph, job.scene, detail.copies_that_pay, describe_globals(job.scene, job.view));
    });
    return {.graph = graph,
            .world = job.scene,
            .settings = job.settings,
            .scene = scene,
            .slots = std::move(slots),
            .bounds = job.bounds,
            .blanks = blanks_,
            .path = job.path,
            .color_format = job.options.output == Output::linear ? gpu::Format::rgba32f : gpu::Format::rgba16f,
            .exposure = std::exp2(job.frame.ev),
            .detail = detail,
            .in_motion = job.options.in_motion,
            .is_cut = job.is_cut(),
            .samples = job.samples,
            .sample = sample,
            .noise = (job.has_taa ? kept_->taa.frames() : sample) + 7919 * (job.settings.seed % 65521u),
            .continues = job.options.in_motion || job.has_drawn,
            .repeats = job.has_drawn,
            .counts = graph.add_zeroed_buffer("counts", 2 * sizeof(shader::Counts)),
            .stats = job.frame.stats,
            .rays = *kept_->rays};
}

void DeviceRenderer::draw_frame(Job& job, std::optional<std::uint32_t> sample) {
    FrameGraph graph(*device_);
    FrameStats& stats = job.frame.stats;
    stats.objects = stats.triangles = {};
    stats.draws = stats.instances = 0;
    job.frame.ev = job.settings.exposure.ev + job.metered_stops;
    job.view.jitter = job.jitter_of(sample.value_or(0));
    // A first sample that is taken again has nothing of its own to go on from.
    if (job.has_taa)
        kept_->taa.aim(job.view, job.size, job.settings.view,
                       sample == 0 && (!job.options.in_motion || job.is_cut() || job.has_drawn));

    FrameContext frame = begin_frame(job, graph, sample.value_or(0));
    job.view.dither = frame.dither();
    frame.meters_incident_light = job.is_metering && job.settings.exposure.mode == ExposureMode::guarded &&
                                  (kept_->is_in_doubt || may_blow_out(frame, job.sky));
    const FrameViews views{job.view, sample && !job.traces_paths, faces_to_capture(job)};
    job.on_host("build graph", [&] {
        // Beside paths, only the textures that show cameras are rasterised.
        const bool rasterises = !job.traces_paths || (frame.sample == 0 && frame.scene.shows_cameras());
        const FrameImages images =
            rasterises ? render_frame(frame, views, job.sky, kept_->probes, kept_->history) : FrameImages();
        if (images.face) kept_->face.add(graph, add_widening(graph, *images.face, 1.0f / frame.exposure));
        if (images.main) add_raster_sample(job, frame, *images.main);
        if (job.traces_paths) add_path_round(job, frame);
        kept_->counts.add(graph, frame.counts, 2 * sizeof(shader::Counts));
    });
    if (job.flies() && views.capture.empty()) {
        runner_.launch(graph);
        kept_->has_counts = true;
    } else {
        job.note(runner_.run(graph, job.options.draws_graph && !job.has_drawn ? &job.frame.graph : nullptr));
        const std::uint32_t shortages = job.is_preview ? 0 : kept_->counts.items<shader::Counts>()[0].csg_shortages;
        if (shortages & shader::shortage_of_layers && job.settings.csg.layers < most_csg_layers) throw CsgShortage();
        if (shortages & shader::shortage_of_memory && job.can_split()) throw CsgShortage{.of_memory = true};
        if (shortages && !std::exchange(kept_->lacks_room, true))
            warn(
                "a cut has more faces behind it than the device has room for at this size, so some of its caps are "
                "missing");
    }

    if (!views.capture.empty()) {
        job.on_host("filter probe", [&] {
            kept_->probes.take_face(*device_, job.scene, kept_->face.image<Vec4>(views.capture.front().size));
        });
    }
    job.has_drawn = sample.has_value();
    if (!sample || !job.options.on_progress) return;
    const float done = job.traces_paths  ? kept_->paths.progress()
                       : job.has_picture ? 1.0f
                                         : static_cast<float>(*sample + 1) / static_cast<float>(job.samples);
    job.options.on_progress(job.is_preview ? 0.0f
                                           : (static_cast<float>(stats.tiles) + done) /
                                                 static_cast<float>(job.tiling.tiles().size()));
}

void DeviceRenderer::expose(Job& job) {
    const ExposureSettings& exposure = job.settings.exposure;
    const std::optional<float> earlier = std::exchange(kept_->metered_stops, {});
    if (!is_metered(exposure.mode, job.options.output)) return draw_frame(job, 0);

    // In motion each frame meters for the next. Otherwise a try that is too bright for half floats takes another.
    const bool follows = job.options.in_motion && !job.options.cut && earlier;
    float next = follows ? *earlier : 0.0f;
    kept_->is_in_doubt &= follows;
    job.is_metering = true;
    bool may_probe = !follows && !kept_->scene->lamps().empty();
    for (int tries = follows ? 1 : 6; tries > 0; --tries) {
        job.metered_stops = next;
        draw_frame(job, 0);
        const Meter picture(kept_->meter.items<float>());
        job.checks_contents &= picture.is_blank();
        if (picture.is_blank()) {
            // A lamp reaches only as far as it shows, so a dim one may have left nothing to meter.
            if (!follows) next = std::exchange(may_probe, false) ? 16.0f : 0.0f;
        } else if (exposure.mode == ExposureMode::automatic) {
            next += picture.correction() + exposure.ev;
        } else {
            // The picture may be of dark things, or of a glow, which only the light that arrives can tell.
            kept_->is_in_doubt = picture.guard(next) != 0.0f;
            if (kept_->is_in_doubt && !job.has_incident_light) continue;
            next = job.has_incident_light
                       ? guard_by_light(kept_->meter.items<float>(), kept_->incident_meter.items<float>(), next)
                       : 0.0f;
        }
        if (std::abs(next - job.metered_stops) < 0.05f) break;
    }
    job.is_metering = false;
    if (exposure.mode == ExposureMode::guarded && job.metered_stops != 0.0f && !follows) {
        warn(
            text("at exposure {} the picture would be {}, so it was drawn at {:.1f}; set the exposure, or the lights, "
                 "to choose another",
                 exposure.ev, job.metered_stops < 0.0f ? "blown out" : "black", job.frame.ev));
    }
    // A scene whose time stands still is taken to be drawn sixty times a second.
    const double elapsed = job.scene.time() - std::exchange(kept_->time, job.scene.time());
    const auto lag = static_cast<float>(std::exp(-(elapsed > 0.0 ? elapsed : 1.0 / 60.0) / exposure.adaptation));
    if (job.options.in_motion) kept_->metered_stops = std::lerp(next, job.metered_stops, lag);
}

void DeviceRenderer::refine(Job& job) {
    for (std::uint32_t sample = 1; !job.has_picture; ++sample) {
        if (job.display && !job.options.in_motion && job.display->interrupts()) return;
        if (job.settles) job.settling.add(kept_->meter.items<float>());
        draw_frame(job, sample);
    }
}

void DeviceRenderer::draw_preview(Job& job) {
    const Size size = fitted(job.options.size, preview_side);
    job.begin_piece(resized(job.camera, size), {{}, size});
    job.is_preview = true;
    expose(job);
    if (job.settings.bloom.enabled) refine(job);
    job.is_preview = false;
}

void DeviceRenderer::draw_picture(Job& job) {
    if (job.traces_paths) warn_of_untraced(*kept_->scene, "a path-traced picture");
    while (!job.options.in_motion && !faces_to_capture(job).empty()) draw_frame(job, {});
    const bool is_split = job.tiling.is_split();
    if (is_split && job.display) fail("a picture that stays on the device cannot be drawn in tiles");
    if (is_split && (job.settings.bloom.enabled || job.settings.exposure.mode != ExposureMode::manual))
        draw_preview(job);
    for (const gpu::Rect& tile : job.tiling.tiles()) {
        if (is_split) {
            job.begin_piece(job.camera, tile);
            draw_frame(job, 0);
        } else {
            expose(job);
        }
        refine(job);
        if (job.checks_contents) job.contents |= kept_->contents.items<std::uint32_t>()[0];
        if (!job.display) job.on_host("copy picture", [&] { collect_picture(job); });
        ++job.frame.stats.tiles;
    }
    collect_counts(job);
    if (job.checks_contents) warn_if_empty(job.contents, job.scene, job.camera.view, job.frame.stats);
}

// With no channels to take, a frame still runs, so that deformed meshes keep this pose as their past.
void DeviceRenderer::take_channels(Job& job) {
    const bool takes_any = !job.options.channels.empty();
    if (takes_any) warn_of_untraced(*kept_->scene, "a data channel");
    ChannelTaker taker(job.scene, *kept_->scene, job.camera, kept_->camera.value_or(job.camera), job.options.channels);
    Readback band;
    do {
        FrameGraph graph(*device_);
        const FrameContext frame = begin_frame(job, graph, 0);
        if (takes_any) taker.add_band(frame, band);
        job.note(runner_.run(graph));
        if (takes_any) job.on_host("copy channels", [&] { taker.take_band(band); });
    } while (takes_any && !taker.is_done());
    job.frame.channels = std::move(taker.channels);
}

void DeviceRenderer::collect_picture(Job& job) const {
    const auto collect = [&]<class Pixel>(Pixels<Pixel>& picture) {
        if (job.tiling.is_split()) return job.tiling.paste(kept_->picture.items<Pixel>(), job.area, picture);
        picture = kept_->picture.image<Pixel>(job.options.size);
    };
    if (job.options.output == Output::linear) {
        collect(job.frame.radiance);
    } else if (job.settings.encoding == Encoding::pq) {
        collect(job.frame.pq);
    } else {
        collect(job.frame.image);
        job.frame.image.encoding = job.settings.encoding;
    }
}

void DeviceRenderer::collect_counts(Job& job) const {
    FrameStats& stats = job.frame.stats;
    const Batches& batches = kept_->scene->batches();
    const std::array<shader::Counts, 2> unknown{};
    const std::span counts = job.flies() ? unknown : kept_->counts.items<shader::Counts>();
    stats.objects = {batches.instance_count, stats.objects.in_view + counts[0].instances};
    stats.triangles = {batches.triangle_count, stats.triangles.in_view + counts[0].triangles};
    stats.lights.submitted = kept_->scene->light_count();
    stats.batches = batches.layout().batches + batches.transparent().size() + batches.caps().size();
    stats.draws += counts[0].draws + counts[1].draws;
    stats.reflections = {counts[0].marched_reflections, counts[0].queued_reflections,
                         counts[0].missed_reflections - counts[0].queued_reflections};
    stats.surfels = counts[0].surfels;
    stats.csg_overflows = counts[0].csg_overflows;
    stats.instances += counts[0].instances + counts[1].instances;
    for (const PlacedEmitter& emitter : std::views::values(kept_->scene->emitters()))
        stats.particles += emitter.particles.size();
    stats.shaders_building = builds_.pending();
    stats.device_bytes = device_->allocated_bytes();
}

void DeviceRenderer::run(Job& job, const std::function<void()>& work) {
    job.path = choose_path(job.settings.geometry.path, device_->capabilities());
    job.on_host("update scene", [&] { job.scene.update(); });
    runner_.land();
    // A frame that was left in flight cannot be drawn again, but the next can have more room.
    if (std::exchange(kept_->has_counts, false) &&
        kept_->counts.items<shader::Counts>()[0].csg_shortages & shader::shortage_of_layers)
        job.settings.csg.layers = csg_layers_ = std::min(2 * job.settings.csg.layers, most_csg_layers);
    try {
        job.on_host("sync scene", [&] { catch_up(job); });
        job.aim(*kept_->scene, device_->capabilities());
        work();
    } catch (...) {
        kept_ = std::make_unique<Memory>();  // its uploads may not have reached the device
        throw;
    }
}

Frame DeviceRenderer::draw(Scene& scene, const RenderOptions& options, const Settings& settings,
                           const std::function<void(Job&)>& work) {
    for (int tile_size = settings.tile_size;;) {
        Job job{scene, options, settings};
        job.settings.csg.layers = std::max(settings.csg.layers, csg_layers_);
        job.settings.tile_size = tile_size;
        try {
            run(job, [&] { work(job); });
            return std::move(job.frame);
        } catch (const CsgShortage& shortage) {
            const std::uint32_t side = tile_size > 0 ? tile_size : std::max(job.size.width, job.size.height);
            if (shortage.of_memory) tile_size = static_cast<int>(std::max(std::bit_ceil(side) / 2, least_csg_tile));
            if (!shortage.of_memory) csg_layers_ = std::min(2 * job.settings.csg.layers, most_csg_layers);
        }
    }
}

std::vector<Image> DeviceRenderer::draw_layers(Scene& scene, const RenderOptions& options) {
    if (options.output == Output::none) return {};
    if (!scene.all<SceneLayer>().empty()) scene.update();
    const std::vector<Scene*> layers = layers_of(scene, LayerChoice::visible);
    const RenderOptions own{
        .size = options.size, .in_motion = options.in_motion, .cut = options.cut, .live = options.live};
    std::vector<Image> pictures;
    kept_layers_.resize(layers.size());
    for (const auto& [layer, kept] : std::views::zip(layers, kept_layers_)) {
        if (!kept) kept = std::make_unique<Memory>();
        check_settings(layer->settings);
        const Settings settings = suit_to_layer(suit_to_flat(apply_view_mode(layer->settings), *layer, own));
        std::swap(kept, kept_);
        const std::shared_ptr<void> on_exit(nullptr, [&](void*) { std::swap(kept, kept_); });
        pictures.push_back(draw(*layer, own, settings, [&](Job& job) { draw_picture(job); }).image);
    }
    return pictures;
}

Frame DeviceRenderer::render(Scene& scene, const RenderOptions& options, Display* display) {
    check_settings(scene.settings);
    check(options);
    const double start_ms = now_ms();
    const Settings settings = suit_to_flat(apply_view_mode(scene.settings), scene, options);
    const std::size_t pipelines = device_->pipelines_made();
    const std::size_t skies = skies_.made();
    const std::vector<Image> layers = draw_layers(scene, options);
    // Whoever watches a window or edits a scene sees for themselves that it is empty.
    const bool is_unwatched = !display && !options.in_motion && !options.live;
    Frame frame = draw(scene, options, settings, [&](Job& job) {
        job.display = display;
        job.layers = layers;
        job.checks_contents = is_unwatched && layers.empty();
        if (options.output != Output::none) draw_picture(job);
        if (options.output == Output::none || !options.channels.empty()) take_channels(job);
        if (is_unwatched) warn_if_empty(job.frame.channels, scene, job.camera.view);
        kept_->camera = job.camera;
    });
    frame.stats.pipelines_made = device_->pipelines_made() - pipelines;
    frame.stats.skies_made = skies_.made() - skies;
    frame.stats.total_ms = now_ms() - start_ms;
    return frame;
}

void DeviceRenderer::run_passes(Scene& scene, const RenderOptions& options,
                                const std::function<void(const FrameContext&, const View&)>& add_passes) {
    check_settings(scene.settings);
    check(options);
    Job job{scene, options, suit_to_flat(apply_view_mode(scene.settings), scene, options)};
    run(job, [&] {
        FrameGraph graph(*device_);
        const FrameContext frame = begin_frame(job, graph, 0);
        add_passes(frame, job.camera.view);
        runner_.run(graph);
    });
}

DeviceRenderer::Cast DeviceRenderer::cast(Scene& scene, const DVec3& point, std::span<const shader::CastRay> rays,
                                          std::uint32_t question) {
    check_settings(scene.settings);
    const RenderOptions options{.viewpoint = Viewpoint{{point}}};
    Job job{scene, options, apply_view_mode(scene.settings)};
    Readback results;
    run(job, [&] {
        FrameGraph graph(*device_);
        const FrameContext frame = begin_frame(job, graph, 0);
        job.on_host("build graph", [&] {
            results.add(graph, add_cast(frame, job.view, rays, question), rays.size() * sizeof(shader::CastResult));
        });
        job.note(runner_.run(graph));
    });
    return {{std::from_range, results.items<shader::CastResult>()}, std::move(job.frame.stats)};
}

}  // namespace lambent
