#include "render/features/indirect/indirect.h"

#include "core/math.h"
#include "render/base/march/nearest_depths.h"
#include "render/base/screen.h"
#include "render/features/indirect/records.h"

namespace lambent {
namespace {

constexpr Smoothing specular_smoothing{
    .memory = 8.0f, .tolerance = 1.5f, .levels = 2, .still_levels = 1, .is_light = true};

// A long memory while the light is steady. A still that may take only a few samples is blurred the more.
Smoothing diffuse_smoothing(const FrameInfo& frame, std::uint32_t calm_frames) {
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

shader::GatherParams params_for(const GatherInputs& in, std::uint32_t job, const Signal& signal,
                                const Denoiser& history, int samples) {
    const auto count = static_cast<std::uint32_t>(samples);
    return {.shape = signal.shape,
            .job = job,
            .first_sample = history.noise(in.frame) * count,
            .sample_count = count,
            .shades_hits = true,
            .is_still = !in.frame.in_motion,
            .max_crossings = static_cast<std::uint32_t>(in.max_crossings),
            .lift = 0.25f + in.lod_error};
}

// With a queue, only for the texels in that.
void add_gather(FrameGraph& graph, std::string_view name, const GatherInputs& in, const shader::GatherParams& params,
                const Signal& signal, const Slots& surfaces, std::optional<BufferId> queue = {}) {
    const ComputePass pass{
        .name = name,
        .pipeline = {{"features/indirect/gather.comp"}},
        .slots = surfaces + Slots{{"signal", signal.image, queue ? Mode::modify : Mode::write}, {"work", queue}},
        .params = push_constants(params),
        .groups = groups_for(signal),
        .size = queue};
    in.tracer.add_pass(graph, in.view, in.hits.applied_to(graph, pass, gathered_sources));
}

// Returns the queue of the reflections that need rays, which are all of them unless the screen is marched.
BufferId add_march(FrameGraph& graph, const GatherInputs& in, ImageId color, const Signal& signal,
                   shader::GatherParams params, const ReflectionSettings& settings) {
    constexpr std::string_view name = "queue reflections";
    const std::size_t texels = signal.size().area();
    const bool marches = settings.mode == ReflectionMode::screen || settings.mode == ReflectionMode::hybrid;
    params.budget = marches ? static_cast<std::size_t>(settings.budget * static_cast<double>(texels)) : texels;
    params.steps = marches ? settings.steps : 0;
    params.thickness = settings.thickness;
    params.distance = marching_distance(settings, in.tracer.scene.bounds);
    const BufferId misses = graph.create_buffer("misses", sizeof(std::uint32_t) * texels);
    const BufferId queue =
        graph.create_buffer("ray queue", sizeof(shader::Dispatch) + sizeof(std::uint32_t) * params.budget);
    const Slots common = in.lobes.slots(in.gbuffer.depth, in.lobes.specular) +
                         Slots{slot_of(graph, in.view), {"counts", in.frame.counts, Mode::modify}};
    graph.add_compute(
        {name,
         {{"features/indirect/march.comp"}},
         common + Slots{{"signal", signal.image, Mode::write},
                        {"misses", misses, Mode::write},
                        {"scene", color},
                        {"nearest", marches ? add_nearest_depths(graph, name, in.gbuffer.depth) : in.gbuffer.depth}},
         push_constants(params),
         groups_for(signal)});
    for (const bool closes : {false, true}) {
        graph.add_compute({name,
                           {{"features/indirect/enqueue.comp"}, {{"only_closes", closes}}},
                           common + Slots{{"misses", misses}, {"work", queue, closes ? Mode::modify : Mode::write}},
                           push_constants(params),
                           closes ? 1 : groups_for(signal)});
    }
    return queue;
}

}  // namespace

Signal add_diffuse_light(FrameGraph& graph, const GatherInputs& in, bool occludes, std::uint32_t calm_frames,
                         Denoiser& history, const GiSettings& settings) {
    constexpr std::string_view name = "diffuse light";
    const bool reads_surfels = settings.enabled && settings.gather == GiGather::surfels;
    const bool traces = !reads_surfels || occludes;
    const Slots surfaces = in.lobes.slots(in.gbuffer.depth, in.lobes.diffuse);
    Signal signal = Denoiser::create(graph, in.frame, name, in.view);
    shader::GatherParams params = params_for(in, shader::job_diffuse, signal, history, settings.samples);
    params.shades_hits = settings.enabled && !reads_surfels;
    if (traces) add_gather(graph, name, in, params, signal, surfaces);
    if (reads_surfels) {
        const Slot occlusion{"occlusion", traces ? std::optional(signal.image) : std::nullopt};
        signal = Denoiser::create(graph, in.frame, name, in.view);
        graph.add_compute({.name = "resolve surfels",
                           .pipeline = {{"features/indirect/resolve.comp"}, {{"has_occlusion", traces}}},
                           .slots = surfaces + in.hits.lighting.slots(graph) +
                                    Slots{occlusion, {"signal", signal.image, Mode::write}, slot_of(graph, in.view)},
                           .params = push_constants(params),
                           .groups = groups_for(signal)});
    }
    return history.add(graph, in.frame, name, in.view, in.gbuffer, signal, diffuse_smoothing(in.frame, calm_frames));
}

Signal add_reflections(FrameGraph& graph, const GatherInputs& in, ImageId color, Denoiser& history,
                       const ReflectionSettings& settings) {
    constexpr std::string_view name = "reflections";
    const Signal signal = Denoiser::create(graph, in.frame, name, in.view);
    shader::GatherParams params = params_for(in, shader::job_specular, signal, history, settings.samples);
    params.shades_hits = settings.mode >= ReflectionMode::rays;
    params.miss_above = in.frame.exposure * settings.miss.sky;
    params.miss_below = in.frame.exposure * settings.miss.ground;
    add_gather(graph, name, in, params, signal, in.lobes.slots(in.gbuffer.depth, in.lobes.specular),
               add_march(graph, in, color, signal, params, settings));
    return history.add(graph, in.frame, name, in.view, in.gbuffer, signal, specular_smoothing);
}

// What is seen through glass is detail, and so is traced for every pixel.
Signal add_traced_glass(FrameGraph& graph, const GatherInputs& in, ImageId glass_depth, Denoiser& history,
                        const ReflectionSettings& settings) {
    constexpr std::string_view name = "trace glass";
    const Signal signal = create_signal(graph, name, in.view, 1, 2);
    add_gather(graph, name, in, params_for(in, shader::job_glass, signal, history, settings.samples), signal,
               StoredLobes().slots(glass_depth, {}));
    return history.add(graph, in.frame, name, in.view, in.gbuffer, signal, specular_smoothing);
}

void add_relit_lobes(FrameGraph& graph, const GatherInputs& in, std::optional<ImageId> lobes, const Signal& signal,
                     gpu::Blend blend, ImageId target) {
    add_screen_pass(graph,
                    {"relight",
                     {.shaders = {"features/indirect/combine.frag"}, .blend = blend},
                     in.lobes.slots(in.gbuffer.depth, lobes) + Slots{{"signal", signal.image}, slot_of(graph, in.view)},
                     push_constants(signal.shape)},
                    {{target}});
}

}  // namespace lambent
