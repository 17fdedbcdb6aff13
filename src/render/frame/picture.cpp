#include "render/frame/picture.h"

#include "core/math.h"
#include "core/text.h"
#include "render/features/dof/dof.h"
#include "render/features/emptiness/emptiness.h"
#include "render/features/emptiness/records.h"
#include "render/features/metering/metering.h"
#include "render/frame/shutter.h"

namespace lambent {
namespace {

constexpr int max_csg_layers = 4096;
constexpr std::uint32_t least_csg_tile = 64;  // pixels
constexpr std::uint32_t panorama_meter_side = 128;
constexpr Size warm_up_size{16, 16};

// Calls the function with that one of a Frame's pictures which holds the output.
void with_picture(Frame& frame, Output output, Encoding encoding, bool is_16_bit, const auto& use) {
    if (output == Output::linear) return use(frame.radiance);
    if (encoding == Encoding::pq) return use(frame.pq);
    frame.image.encoding = frame.image16.encoding = encoding;
    if (is_16_bit) return use(static_cast<Pixels<glm::u16vec4>&>(frame.image16));
    use(static_cast<Pixels<Rgba8>&>(frame.image));
}

// Those of the main view, and of all the others.
void add_counts(std::span<const shader::Counts> counts, FrameStats& stats) {
    const shader::Counts& main = counts[0];
    stats.objects.in_view += main.instances;
    stats.triangles.in_view += main.triangles;
    stats.draws += main.draws + counts[1].draws;
    stats.instances += main.instances + counts[1].instances;
    stats.reflections = {main.marched_reflections, main.queued_reflections,
                         main.missed_reflections - main.queued_reflections};
    stats.surfels = main.surfels;
    stats.csg_overflows = main.csg_overflows;
}

class PictureDrawer {
public:
    PictureDrawer(Job& job, const PictureTarget& target)
        : job_(job),
          memory_(job.memory),
          plan_(job.plan),
          settings_(job.plan.settings),
          options_(job.options),
          stats_(job.frame.stats),
          target_(target),
          tiling_(job.camera.view.size, plan_.tile_side,
                  settings_.depth_of_field.enabled ? widest_blur * static_cast<float>(options_.size.height) : 0.0f),
          checks_contents_(target.warns_if_empty && target.scene_layers.empty()) {}

    void draw() {
        if (tiling_.is_split() && target_.display) fail("a picture that stays on the device cannot be drawn in tiles");
        if (settings_.path_tracing.enabled) memory_.cache->warn_of_untraced(job_.world, "a path-traced picture");
        read_earlier_counts();
        memory_.accumulation.keep_for(plan_);
        const std::size_t pipelines = job_.context.device->pipelines_made();

        const LensView& camera = job_.camera;
        begin_piece(pieces_of(camera, {{}, camera.view.size}, settings_.render_scale).front());
        while (!options_.in_motion && !probe_faces().empty()) draw_frame({});
        if (plan_.samples_time) shutter_.emplace(job_.world, job_.viewpoint, options_);
        const bool has_many_pieces = tiling_.is_split() || camera.is_panoramic();
        if (has_many_pieces) draw_previews();
        for (const gpu::Rect& tile : tiling_.tiles()) {
            for (const Piece& piece : pieces_of(camera, tile, settings_.render_scale)) {
                begin_piece(piece);
                has_many_pieces ? draw_frame(0) : expose();
                finish_piece();
            }
            if (tiling_.is_split()) job_.on_host("copy picture", [&] { collect_tile(); });
            ++stats_.tiles;
        }
        if (shutter_) {
            shutter_.reset();
            job_.follow_scene();
        }
        count_on_host();
        if (target_.later) {
            *target_.later = completion();
        } else {
            job_.on_host("copy picture", [&] { completion()(job_.frame); });
        }

        const bool has_new_kinds =
            std::exchange(memory_.warmed_kinds, memory_.cache->kinds_seen()) != memory_.cache->kinds_seen();
        if (!options_.in_motion || settings_.path_tracing.enabled) memory_.warmed_kinds = 0;
        if (memory_.warmed_kinds > 0 && (has_new_kinds || job_.context.device->pipelines_made() != pipelines))
            warm_up();
    }

private:
    struct Metering {
        bool reflected = false;
        bool incident = false;
        bool is_trial = false;
    };

    void begin_piece(const Piece& piece, bool is_preview = false) {
        piece_ = piece;
        piece_.is_preview = is_preview;
        has_drawn_ = false;
    }

    std::vector<View> probe_faces() const {
        if (has_drawn_ || settings_.path_tracing.enabled) return {};
        return memory_.cache->probes.faces_to_capture(memory_.cache->gpu.bounds_of(job_.world));
    }

    // Of a picture in many pieces: meters it, and for tiles, keeps its light for bloom. A panorama is metered by what
    // is straight ahead.
    void draw_previews() {
        const bool meters = settings_.exposure.mode != ExposureMode::manual;
        const bool keeps_light = tiling_.is_split() && settings_.bloom.enabled;
        const Size size = fitted(options_.size, preview_side);
        const LensView preview = resized(job_.camera, size);
        if (meters && preview.is_panoramic()) {
            const LensView ahead = resized({job_.camera.view}, fitted(size, panorama_meter_side));
            begin_piece(pieces_of(ahead, {{}, ahead.view.size}, 1.0f).front(), true);
            expose();
        }
        if (!keeps_light && (!meters || preview.is_panoramic())) return;
        for (const Piece& piece : pieces_of(preview, {{}, size}, settings_.render_scale)) {
            begin_piece(piece, true);
            preview.is_panoramic() ? draw_frame(0) : expose();
            if (keeps_light) finish_piece();
        }
    }

    // Takes the first sample, and so settles the exposure.
    void expose() {
        const ExposureSettings& exposure = settings_.exposure;
        if (const std::optional<float> stops = memory_.exposure.known_stops(exposure, options_)) {
            job_.frame.ev = exposure.ev + *stops;
            return draw_frame(0);
        }
        const GpuScene& scene = memory_.cache->gpu;
        const bool is_bright = exposure.mode == ExposureMode::guarded && settings_.lighting_3d &&
                               may_blow_out(job_.world, scene, job_.ambient, exposure.ev);
        const MeteringRequest request{exposure,  options_.in_motion,     options_.cut,
                                      is_bright, !scene.lamps().empty(), job_.world.time()};
        // A sheet is only a part of the picture. The guard seldom changes anything, so it meters the finished still;
        // any other try is a frame of its own.
        bool is_likely_final = exposure.mode == ExposureMode::guarded;
        memory_.exposure.meter(request, [&](float stops, bool meters_incident_light) {
            job_.frame.ev = exposure.ev + stops;
            const bool is_trial = plan_.lattice && (!std::exchange(is_likely_final, false) || meters_incident_light);
            draw_frame(0, {true, meters_incident_light, is_trial});
            if (plan_.lattice && !is_trial) refine({.reflected = true});
            const std::span reflected = memory_.meter.items<float>();
            checks_contents_ = checks_contents_ && Meter(reflected).is_blank();
            return MeterReadings{
                reflected, meters_incident_light ? memory_.incident_meter.items<float>() : std::span<const float>()};
        });
        if (memory_.accumulation.is_trial()) draw_frame(0);
    }

    // Takes the samples that follow the first.
    void refine(const Metering& metering = {false, false, false}) {
        for (std::uint32_t sample = 1; !memory_.accumulation.is_last(); ++sample) {
            if (shows_samples() && !options_.in_motion && target_.display->interrupts()) return;
            draw_frame(sample, metering);
        }
    }

    // After its first sample.
    void finish_piece() {
        refine();
        if (!plan_.denoises || !memory_.accumulation.is_last()) return;
        const DenoiseRequest wanted{settings_.denoiser, options_.output == Output::display,
                                    !settings_.path_tracing.enabled || settings_.height_fog.enabled};
        job_.on_host("denoise", [&] { memory_.accumulation.denoiser.denoise(*job_.context.device, wanted); });
        FrameRequest request = plain_request();
        request.shows_denoised = true;
        View view = shutter_ ? shutter_->moved(piece_.view) : piece_.view;
        view.seed = settings_.seed;
        // The counts stay those of the last sample.
        ticket_ = job_.run({.view = view, .repeats = true}, [&](const FrameInputs& in) {
            add_readbacks(in, add_frame(in, request, memory_.accumulation, memory_.history));
        });
    }

    FrameRequest plain_request() const {
        return {.piece = &piece_,
                .checks_contents = checks_contents_,
                .size = options_.size,
                .output = options_.output,
                .is_16_bit = options_.is_16_bit && !target_.display,
                .shutter = job_.viewpoint.camera.shutter,
                .scene_layers = target_.scene_layers};
    }

    // Moves the scene to a sample's moment. One past the last only presents, and is of the middle.
    Piece piece_at(std::uint32_t sample) {
        if (!shutter_) return piece_;
        const bool is_taken = std::cmp_less(sample, settings_.samples);
        shutter_->seek(is_taken ? (sample + 0.5) / settings_.samples : 0.5);
        job_.follow_scene();
        Piece piece = piece_;
        piece.view = shutter_->moved(piece.view);
        return piece;
    }

    // With no sample, it only takes the next face of a probe.
    void draw_frame(std::optional<std::uint32_t> sample, const Metering& metering = {false, false, false}) {
        Accumulation& accumulation = memory_.accumulation;
        // A first sample that is taken again has nothing of its own to go on from.
        const bool follows = !sample || (options_.in_motion && !options_.cut && !tiling_.is_split() && !has_drawn_);
        const View view = metering.is_trial ? accumulation.begin_trial(plan_, piece_)
                                            : accumulation.begin_sample(plan_, piece_at(sample.value_or(0)), bounds_,
                                                                        sample.value_or(0), follows);
        FrameRequest request = plain_request();
        request.probe_faces = probe_faces();
        if (!sample) request.piece = nullptr;
        request.hands_to_denoiser = accumulation.is_last() && plan_.denoises;
        request.shows_picture =
            (accumulation.is_last() && !plan_.denoises) || (shows_samples() && !job_.camera.is_panoramic());
        request.meters = metering.reflected;
        request.meters_incident_light = metering.incident;
        const bool waits = needs_results(request, sample.has_value());
        stats_.objects = stats_.triangles = {};
        stats_.draws = stats_.instances = 0;
        ticket_ = job_.run({view, sample.value_or(0), accumulation.noise(plan_), has_drawn_ && !shutter_, waits,
                            options_.draws_graph && !has_drawn_},
                           [&](const FrameInputs& in) {
                               add_readbacks(in, add_frame(in, request, accumulation, memory_.history));
                               memory_.counts.add(in.graph, in.frame.counts, 2 * sizeof(shader::Counts));
                           });

        if (!waits && has_cuts() && !memory_.unread_counts) memory_.unread_counts = {ticket_, memory_.counts.detach()};
        has_counts_ = waits || !target_.display;
        if (waits && !piece_.is_preview) check_csg_room(counts()[0].csg_shortages);
        has_drawn_ = sample.has_value();
        if (!sample) return;
        if ((request.shows_picture || request.hands_to_denoiser) && !settings_.path_tracing.enabled)
            stats_.samples = plan_.lattice ? plan_.samples : *sample + 1;
        const float of_tile =
            (static_cast<float>(piece_.index) + accumulation.progress(plan_)) / static_cast<float>(piece_.count);
        const float done = (static_cast<float>(stats_.tiles) + of_tile) / static_cast<float>(tiling_.tiles().size());
        if (options_.on_progress) options_.on_progress(piece_.is_preview ? 0.0f : done);
    }

    bool shows_samples() const { return target_.display && target_.display->shows_samples(); }
    bool has_cuts() const { return memory_.cache->cutters.has_receivers(); }

    // Whether what comes next depends on this frame. Any other is left in flight, while the next is recorded.
    bool needs_results(const FrameRequest& request, bool takes_sample) const {
        if (request.meters || options_.times_passes || plan_.converges || plan_.denoises ||
            settings_.path_tracing.enabled)
            return true;
        if (target_.display && options_.in_motion) return false;
        const bool is_last = takes_sample && memory_.accumulation.is_last();
        return has_cuts() || shows_samples() || (is_last && (tiling_.is_split() || target_.display));
    }

    // A frame that was left in flight cannot be drawn again, but this one can have more room for its CSG cuts.
    void read_earlier_counts() {
        const auto& unread = memory_.unread_counts;
        if (!unread || !job_.context.device->is_done(unread->first)) return;
        if (unread->second.mapped<shader::Counts>()[0].csg_shortages & shader::shortage_of_layers)
            job_.plan.raster.csg_layers = memory_.csg_layers = std::min(2 * plan_.raster.csg_layers, max_csg_layers);
        memory_.unread_counts.reset();
    }

    void add_readbacks(const FrameInputs& in, const FrameOutputs& out) {
        FrameGraph& graph = in.graph;
        if (out.meter) memory_.meter.add(graph, *out.meter, meter_bytes);
        if (out.incident_meter) memory_.incident_meter.add(graph, *out.incident_meter, meter_bytes);
        if (out.contents) memory_.contents.add(graph, *out.contents, sizeof contents_);
        if (out.picture)
            target_.display ? target_.display->add(graph, *out.picture) : memory_.picture.add(graph, *out.picture);
    }

    // Draws a tiny frame that has everything in sight, and throws it away. That makes the pipelines of all that is out
    // of view, so moving the camera compiles nothing.
    void warm_up() {
        const FrameStats stats = stats_;
        ShadowSettings& shadows = job_.plan.settings.shadows;
        shadows = {.enabled = shadows.enabled,
                   .cascades = 1,
                   .resolution = 16,
                   .filter = shadows.filter,
                   .local = shadows.local,
                   .local_count = std::min(shadows.local_count, 1),
                   .method = shadows.method,
                   .ray_lights = shadows.ray_lights,
                   .economy = shadows.economy};
        View view = piece_.view;
        view.size = warm_up_size;
        view.culls = false;
        if (plan_.has_taa) view.past_clip_from_relative = view.record().clip_from_relative;
        if (const Bounds bounds = job_.world.bounds(); !bounds.empty()) view.origin = bounds.center();
        FrameHistory history;
        Readback light;
        job_.run({view}, [&](const FrameInputs& in) { light.add(in.graph, add_views_alone(in, history)); });
        stats_ = stats;
    }

    std::span<const shader::Counts> counts() const { return memory_.counts.items<shader::Counts>(); }

    void check_csg_room(std::uint32_t shortages) {
        if (shortages & shader::shortage_of_layers && plan_.raster.csg_layers < max_csg_layers) {
            memory_.csg_layers = std::min(2 * plan_.raster.csg_layers, max_csg_layers);
            throw CsgShortage();
        }
        // Smaller tiles leave each pixel more memory.
        const bool can_split = !target_.display && !options_.in_motion && !settings_.fixed_resolution.enabled &&
                               (settings_.tile_size == 0 || std::cmp_greater(settings_.tile_size, least_csg_tile));
        if (shortages & shader::shortage_of_memory && can_split) {
            const std::uint32_t side =
                settings_.tile_size > 0 ? settings_.tile_size : std::max(piece_.size.width, piece_.size.height);
            throw CsgShortage{static_cast<int>(std::max(std::bit_ceil(side) / 2, least_csg_tile))};
        }
        if (shortages && !std::exchange(memory_.lacks_csg_room, true))
            warn(
                "a cut has more faces behind it than the device has room for at this size, so some of its caps are "
                "missing");
    }

    void collect_tile() {
        if (checks_contents_) contents_ |= memory_.contents.items<std::uint32_t>()[0];
        with_picture(job_.frame, options_.output, settings_.encoding, options_.is_16_bit,
                     [&]<class Pixel>(Pixels<Pixel>& picture) {
                         tiling_.paste(memory_.picture.items<Pixel>(), piece_.area, picture);
                     });
    }

    void count_on_host() const {
        stats_.lights.submitted = memory_.cache->gpu.suns().size() + memory_.cache->gpu.lamps().size();
        for (const auto& drawable : memory_.cache->drawables) drawable->count(stats_);
        stats_.shaders_building = job_.context.builds.pending();
        stats_.device_bytes = job_.context.device->allocated_bytes();
    }

    // It keeps nothing of this job, which may be long gone when it runs.
    Completion completion() {
        if (!has_counts_) return [](Frame&) {};
        const auto detach = [](Readback& readback, bool is_there) {
            return is_there ? std::optional(readback.detach()) : std::nullopt;
        };
        return [&runner = job_.context.runner, &world = job_.world, ticket = ticket_, counts = memory_.counts.detach(),
                picture = detach(memory_.picture, !target_.display && !tiling_.is_split()),
                contents = detach(memory_.contents, checks_contents_), earlier_contents = contents_,
                settings = settings_, view = job_.camera.view, size = options_.size, output = options_.output,
                is_16_bit = options_.is_16_bit](Frame& frame) {
            runner.wait(ticket);
            add_counts(counts.mapped<shader::Counts>(), frame.stats);
            if (picture) {
                with_picture(frame, output, settings.encoding, is_16_bit, [&]<class Pixel>(Pixels<Pixel>& whole) {
                    whole.size = size;
                    whole.pixels.assign_range(picture->mapped<Pixel>());
                });
            }
            if (contents)
                warn_if_empty(earlier_contents | contents->mapped<std::uint32_t>()[0], world, settings, view,
                              frame.stats);
        };
    }

    Job& job_;
    SceneMemory& memory_;
    const Plan& plan_;
    const Settings& settings_;
    const RenderOptions& options_;
    FrameStats& stats_;
    const PictureTarget& target_;
    Bounds bounds_ = plan_.lattice ? memory_.cache->bounds(job_.world) : Bounds();
    const Tiling tiling_;
    bool checks_contents_;  // it is not yet known to show anything
    // Of the tiles so far. The check does not see a sky that is deferred.
    std::uint32_t contents_ = when(plan_.defers_sky && job_.ambient.sky, shader::contents_lit);
    gpu::Ticket ticket_;              // of the last frame
    bool has_counts_ = false;         // they will be read
    std::optional<Shutter> shutter_;  // while a still samples time
    Piece piece_;
    bool has_drawn_ = false;  // that piece
};

}  // namespace

void draw_picture(Job& job, const PictureTarget& target) {
    PictureDrawer(job, target).draw();
}

}  // namespace lambent
