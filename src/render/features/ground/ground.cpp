#include "render/features/ground/ground.h"

#include "core/math.h"
#include "render/base/denoise/denoise.h"
#include "render/base/screen.h"
#include "render/features/ground/records.h"
#include "render/tracing/transport/records.h"

namespace lambent {
namespace {

constexpr std::uint32_t sky_samples = 32;
constexpr std::uint32_t light_samples = 16;       // over all the samples of a still
constexpr std::uint32_t reflection_samples = 32;  // likewise
constexpr std::uint32_t sparing_in_motion = 8;
// It evens out the noise, but not the steep shadow at a foot.
constexpr Wavelet sky_filter{.levels = 2, .radius = 2, .falloff = 0.25f, .keeps_ratio_edges = true};

ImageId add_reflection(FrameGraph& graph, const Tracer& tracer, const FrameInfo& frame, const View& view,
                       const HitLighting& hits, shader::GroundParams params) {
    const Signal signal = create_signal(graph, "ground", view, 1);
    params.size = signal.shape.size;
    params.stride = 1;
    params.samples = divide_up(reflection_samples, frame.in_motion ? 2 * sparing_in_motion : frame.samples);
    const ComputePass pass{.name = "ground",
                           .pipeline = {{"features/ground/reflect.comp"}},
                           .slots = {{"mirrored", signal.image, Mode::write}},
                           .params = push_constants(params)};
    tracer.add_tiled_pass(graph, view, hits.applied_to(graph, pass, shader::source_sky | shader::source_hemisphere),
                          {.size = view.size, .rays_in_a_step = 3 * params.samples});
    return add_wavelet(graph, "ground", view, signal, {.levels = params.roughness > 0.08f ? 2 : 1}).image;
}

}  // namespace

void add_ground(FrameGraph& graph, const Tracer& tracer, const FrameInfo& frame, const View& view,
                const HitLighting& hits, const Ground& ground, Kept<gpu::Image>& sky_shadow, const RenderTarget& target,
                const GroundSettings& settings) {
    const Bounds& bounds = tracer.scene.bounds;
    const std::uint32_t light_count = hits.lighting.lights.record.sun_count + hits.lighting.lights.record.lamp_count;
    const bool has_lights = light_count > 0;
    const bool has_soft_light = ground.has_ambient_light || hits.has_emissive_meshes;
    if (bounds.empty() || !(has_lights || has_soft_light || settings.reflection > 0.0f)) return;

    // A hair lower, so that a flat foot is over it.
    shader::GroundParams params{.height = static_cast<float>(ground.height - 1e-4 * bounds.radius() - view.origin.y),
                                .seed = frame.noise,
                                .opacity = settings.opacity,
                                .fade = settings.fade,
                                .reflection = settings.reflection,
                                .roughness = settings.roughness};
    const auto trace = [&](std::uint32_t stride, std::uint32_t samples) {
        const Signal signal = create_signal(graph, "ground", view, stride);
        params.size = signal.shape.size;
        params.stride = stride;
        params.samples = ground.is_fleeting ? divide_up(samples, sparing_in_motion) : samples;
        const ComputePass pass{
            .name = "ground",
            .pipeline = {{"features/ground/trace.comp"}},
            .slots = {{"irradiance", signal.image, Mode::write},
                      {"partial_sums", graph.create_buffer("ground sums", sizeof(Vec2) * params.size.x * params.size.y),
                       Mode::write}},
            .params = push_constants(params)};
        const std::uint32_t sources =
            stride == 1 ? light_count : shader::sky_samples + (hits.has_emissive_meshes ? 2 : 1);
        tracer.add_tiled_pass(graph, view, hits.applied_to(graph, pass, shader::source_sky),
                              {Size(params.size.x, params.size.y), params.samples * sources});
        return signal;
    };

    std::optional<ImageId> of_sky;
    std::optional<ImageId> of_lights;
    if (has_soft_light) {
        of_sky = graph.import_target("ground", sky_shadow, divide_up(view.size, shader::ground_sky_stride),
                                     gpu::Format::rgba32u);
        if (ground.is_new)
            add_wavelet(graph, "ground", view, trace(shader::ground_sky_stride, sky_samples), sky_filter, of_sky);
    }
    if (has_lights) of_lights = trace(1, divide_up(light_samples, frame.samples)).image;
    std::optional<ImageId> mirrored;
    if (settings.reflection > 0.0f) mirrored = add_reflection(graph, tracer, frame, view, hits, params);
    add_screen_pass(
        graph,
        {"ground",
         {.shaders = {"features/ground/shadow.frag"},
          .constants = {{"has_sky", has_soft_light}, {"has_lights", has_lights}, {"reflects", mirrored.has_value()}},
          .blend = gpu::Blend::over},
         {slot_of(graph, view), {"of_sky", of_sky}, {"of_lights", of_lights}, {"mirrored", mirrored}},
         push_constants(params)},
        target);
}

}  // namespace lambent
