#include "render/indirect/indirect.h"

#include "core/math.h"
#include "render/common/screen.h"
#include "render/ssr/ssr.h"

namespace lambent {
namespace {

constexpr Smoothing specular_smoothing{
    .memory = 8.0f, .tolerance = 1.5f, .levels = 2, .still_levels = 1, .is_light = true};

// A long memory while the light is steady. A still that may take only a few samples is blurred the more.
Smoothing diffuse_smoothing(const FrameContext& frame, std::uint32_t calm_frames) {
    return {.memory = std::clamp(static_cast<float>(calm_frames) - 24.0f, 8.0f, 48.0f),
            .tolerance = 0.0f,
            .levels = calm_frames < 48 ? 3 : 2,
            .still_levels = frame.samples <= 2    ? 4
                            : frame.samples <= 8  ? 3
                            : frame.samples <= 32 ? 2
                                                  : 1,
            .is_light = true};
}

// As find_texel() takes them.
std::size_t groups_for(const Signal& signal) {
    return 16 * divide_up(signal.tiles() * signal.shape.layers, 16uz);
}

}  // namespace

std::uint32_t traced_sources(const FrameContext& frame, const View& view, const Lights& lights) {
    const Settings& settings = frame.settings;
    if (view.role != ViewRole::main) return 0;
    // A probe has the occluders in its picture.
    const bool occludes = settings.sky.occlusion && lights.has_ambient;
    return when(occludes || settings.gi.enabled, shader::source_diffuse_rays) |
           when(settings.reflections.mode >= ReflectionMode::rays ||
                    (occludes && !(lights.sources & shader::source_probes)),
                shader::source_specular_rays);
}

const Gathering& Indirect::gathering() {
    return gathering_ ? *gathering_ : gathering_.emplace(frame_, view_, lights_, around_, history_.sources);
}

shader::GatherParams Indirect::params_for(std::uint32_t job, const Signal& signal, const Denoiser& denoiser,
                                          int samples) {
    shader::GatherParams params = gathering().params;
    params.shape = signal.shape;
    params.job = job;
    params.sample_count = samples;
    params.first_sample = denoiser.noise(frame_) * params.sample_count;
    return params;
}

void Indirect::add_gather(std::string_view name, const shader::GatherParams& params, const Signal& signal,
                          const Slots& slots, std::optional<BufferId> queue) {
    gathering().add({.name = name,
                     .pipeline = {{"indirect/gather.comp"}},
                     .slots = slots + Slots{{"signal", signal.image, queue ? Mode::modify : Mode::write},
                                            queue ? Slot{"work", *queue}
                                                  : Slot{"work", frame_.graph.upload_value(shader::Dispatch{})}},
                     .params = push_constants(params),
                     .groups = groups_for(signal),
                     .size = queue});
}

void Indirect::add_combination(std::string_view name, const Canvas& canvas, ImageId lobes, const Signal& signal,
                               bool replaces) const {
    add_screen_pass(frame_.graph,
                    {name,
                     {.shaders = {"indirect/combine.frag"}, .blend = replaces ? gpu::Blend::none : gpu::Blend::add},
                     lobe_slots(canvas, lobes) +
                         Slots{{"signal", signal.image}, {"view", frame_.graph.upload_value(view_.record())}},
                     push_constants(signal.shape)},
                    {{canvas.color}});
}

void Indirect::add_diffuse(const Canvas& canvas) {
    constexpr std::string_view name = "diffuse light";
    const GiSettings& gi = frame_.settings.gi;
    const bool resolves =
        gi.enabled && (gi.gather == GiGather::surfels || (gi.gather == GiGather::automatic && frame_.in_motion));
    const bool traces = !resolves || (frame_.settings.sky.occlusion && lights_.has_ambient);
    const Slots lobes = lobe_slots(canvas, canvas.diffusers);

    Signal signal = Denoiser::create(frame_, name, view_);
    shader::GatherParams params = params_for(shader::job_diffuse, signal, history_.diffuse, gi.samples);
    params.shades_hits = gi.enabled && !resolves;
    if (traces) add_gather(name, params, signal, lobes);
    if (resolves) {
        const Slot occlusion = traces ? Slot{"occlusion", signal.image} : Slot{"occlusion", frame_.blanks.signal};
        signal = Denoiser::create(frame_, name, view_);
        frame_.graph.add_compute({.name = "resolve surfels",
                                  .pipeline = {{"indirect/resolve.comp"}, {0, 0, 0, 0, 0, traces}},
                                  .slots = lobes + lights_.slots +
                                           Slots{occlusion,
                                                 {"signal", signal.image, Mode::write},
                                                 {"view", frame_.graph.upload_value(view_.record())}},
                                  .params = push_constants(params),
                                  .groups = groups_for(signal)});
    }
    signal = history_.diffuse.add(frame_, name, view_, canvas, signal,
                                  diffuse_smoothing(frame_, history_.surfels.calm_frames()));
    add_combination(name, canvas, canvas.diffusers, signal, false);
}

// Returns the queue of the reflections that need rays, which are all of them unless the screen is marched.
BufferId Indirect::add_march(const Canvas& canvas, const Signal& signal, shader::GatherParams params) const {
    constexpr std::string_view name = "queue reflections";
    FrameGraph& graph = frame_.graph;
    const ReflectionSettings& settings = frame_.settings.reflections;
    const std::size_t texels = signal.size().area();
    const bool marches = settings.mode == ReflectionMode::screen || settings.mode == ReflectionMode::hybrid;
    params.budget = marches ? static_cast<std::size_t>(settings.budget * static_cast<double>(texels)) : texels;
    params.steps = marches ? settings.steps : 0;
    params.thickness = settings.thickness;
    params.distance = marching_distance(frame_);

    const BufferId misses = graph.create_buffer("misses", sizeof(std::uint32_t) * texels);
    const BufferId queue =
        graph.create_buffer("ray queue", sizeof(shader::Dispatch) + sizeof(std::uint32_t) * params.budget);
    const Slots common = lobe_slots(canvas, canvas.reflectors) +
                         Slots{{"view", graph.upload_value(view_.record())}, {"counts", frame_.counts, Mode::modify}};
    graph.add_compute(
        {name,
         {{"indirect/march.comp"}},
         common + Slots{{"signal", signal.image, Mode::write},
                        {"misses", misses, Mode::write},
                        {"scene", canvas.color},
                        {"nearest", marches ? add_nearest_depths(graph, name, canvas.depth) : canvas.depth}},
         push_constants(params),
         groups_for(signal)});
    for (const bool closes : {false, true}) {
        graph.add_compute({name,
                           {{"indirect/enqueue.comp"}, {0, 0, 0, 0, 0, closes}},
                           common + Slots{{"misses", misses}, {"work", queue, closes ? Mode::modify : Mode::write}},
                           push_constants(params),
                           closes ? 1 : groups_for(signal)});
    }
    return queue;
}

void Indirect::add_specular(const Canvas& canvas) {
    constexpr std::string_view name = "reflections";
    const ReflectionSettings& settings = frame_.settings.reflections;
    Signal signal = Denoiser::create(frame_, name, view_);
    shader::GatherParams params = params_for(shader::job_specular, signal, history_.specular, settings.samples);
    params.shades_hits = settings.mode >= ReflectionMode::rays;
    add_gather(name, params, signal, lobe_slots(canvas, canvas.reflectors), add_march(canvas, signal, params));
    signal = history_.specular.add(frame_, name, view_, canvas, signal, specular_smoothing);
    add_combination(name, canvas, canvas.reflectors, signal, frame_.settings.view == ViewMode::reflections);
}

void Indirect::add_to_solids(const Canvas& canvas) {
    if (view_.role != ViewRole::main) return;
    if (around_.field.exists()) history_.surfels.add_update(gathering(), around_.field, canvas);
    if (shows_field(frame_.settings.view)) return add_field_view(gathering(), canvas);
    if (lights_.sources & shader::source_diffuse_rays) add_diffuse(canvas);
    if (lights_.sources & shader::source_specular_rays) add_specular(canvas);
}

bool Indirect::traces_glass() const {
    return view_.role == ViewRole::main && frame_.settings.refraction.mode == RefractionMode::rays;
}

// What is seen through glass is detail, and so is traced for every pixel.
Signal Indirect::add_glass(const Canvas& canvas, ImageId glass_depth) {
    constexpr std::string_view name = "trace glass";
    const Signal signal = create_signal(frame_.graph, name, view_, 1, 2);
    add_gather(name, params_for(shader::job_glass, signal, history_.glass, frame_.settings.reflections.samples), signal,
               {{"depth", glass_depth}, {"diffusers", frame_.blanks.signal}, {"lobes", frame_.blanks.signal}});
    return history_.glass.add(frame_, name, view_, canvas, signal, specular_smoothing);
}

}  // namespace lambent
