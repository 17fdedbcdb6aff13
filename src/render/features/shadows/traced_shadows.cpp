#include "render/features/shadows/traced_shadows.h"

#include "core/math.h"
#include "render/features/shadows/records.h"

namespace lambent {
namespace {

constexpr std::uint32_t rays_in_a_still = 32;  // at least, for each pixel and light
constexpr std::uint32_t coarse_factor = 4;

// A still's samples share out one set of points. In motion each frame has its own.
shader::ShadowRayParams plan_rays(const FrameInfo& frame, std::uint32_t noise, std::uint32_t rays) {
    if (frame.in_motion)
        return {.rays = rays, .points = std::bit_ceil(rays), .seed = noise * shader::max_traced_lights};
    const std::uint32_t each = std::max(rays, divide_up(rays_in_a_still, frame.samples));
    return {.rays = each, .points = std::bit_ceil(each * frame.samples), .first_point = each * frame.sample};
}

}  // namespace

std::vector<NumberedLight> choose_traced_lights(const GpuScene& scene, float exposure, const View& view,
                                                const LampShadows& ranked, std::size_t room,
                                                const ShadowSettings& settings) {
    std::vector<NumberedLight> lights;
    std::uint32_t number = 0;
    for (const PlacedLight& sun : scene.suns()) lights.push_back({&sun, number++});
    if (settings.local) {
        for (const VisibleLamp& lamp : cull_lamps(scene, exposure, view, view.planes()))
            lights.push_back({lamp.placed, number++});
    }
    std::erase_if(lights, [&](const NumberedLight& light) {
        return !light.placed->light.casts_shadows || (settings.method == ShadowMethod::maps && !light.placed->face);
    });
    std::ranges::stable_sort(lights, {}, [&](const NumberedLight& light) {
        const auto rank = ranked.index_of.find(light.placed->entity);
        return std::pair(!light.placed->is_distant, rank == ranked.index_of.end() ? ~0u : rank->second);
    });
    lights.resize(std::min({lights.size(), room, static_cast<std::size_t>(settings.ray_lights)}));
    // So that a change of rank alone does not cost them their history.
    std::ranges::sort(lights, {}, &NumberedLight::number);
    return lights;
}

bool needs_sun_maps(const GpuScene& scene, std::span<const NumberedLight> traced) {
    const auto is_left_out = [&](const PlacedLight& sun) {
        return sun.light.casts_shadows && !std::ranges::contains(traced, &sun, &NumberedLight::placed);
    };
    const auto asks_for_them = [&](const DrawGroup& group) {
        const CompiledShader* code = scene.materials().shader_of(group.state.program);
        return code && code->usage.engine.contains("ShadowCalculation");
    };
    return std::ranges::any_of(scene.suns(), is_left_out) ||
           std::ranges::any_of(scene.batches().layout().groups, asks_for_them);
}

TracedShadows add_traced_shadows(FrameGraph& graph, const Tracer& tracer, const FrameInfo& frame, const View& view,
                                 const GBuffer& gbuffer, Lighting lighting, std::span<const NumberedLight> lights,
                                 bool has_caustics, TracedShadowHistory& history, const ShadowSettings& settings) {
    std::vector<Entity> entities;
    for (const NumberedLight& light : lights) entities.push_back(light.placed->entity);
    if (std::exchange(history.lights, entities) != entities) history.denoiser.forget();
    if (lights.empty()) return {};

    // Beside maps, only area lights are traced, and their shadows are soft enough for half the resolution.
    const bool is_quick = settings.method == ShadowMethod::maps;
    const Signal noisy = create_signal(graph, "shadow rays", view, is_quick || frame.in_motion ? 2 : 1, lights.size());
    TracedShadows shadows{{noisy.shape}};
    std::ranges::transform(lights, shadows.lights.lights, &NumberedLight::number);
    lighting.traced_shadows = shadows;

    shader::ShadowRayParams params = plan_rays(frame, history.denoiser.noise(frame), settings.rays);
    const auto trace = [&](std::uint32_t role, const Signal& result, std::optional<ImageId> coarse) {
        params.shape = result.shape;
        tracer.add_tiled_pass(
            graph, view,
            {.name = "shadow rays",
             .pipeline = {{"features/shadows/trace.comp"},
                          lighting.constants(0) +
                              gpu::Constants{{"role", role},
                                             {"stopping_layers", when(has_caustics, shader::layer_caustic)}}},
             .slots = Slots{{"depth", gbuffer.depth},
                            {"thin", gbuffer.thin},
                            {"coarse", coarse},
                            {"result", result.image, Mode::write}} +
                      lighting.slots(graph),
             .params = push_constants(params)},
            {.size = Size(result.shape.size.x, result.shape.size.y),
             .rays_in_a_step = params.rays * result.shape.layers});
    };
    if (settings.economy && !tracer.scene.gpu.batches().transparent().empty()) {
        const Signal coarse =
            create_signal(graph, "coarse shadows", view, coarse_factor * noisy.shape.stride, lights.size());
        params.coarse = coarse.shape;
        trace(shader::shadow_role_coarse, coarse, {});
        trace(shader::shadow_role_edges, noisy, coarse.image);
    } else {
        trace(shader::shadow_role_whole, noisy, {});
    }

    // A point of light makes no noise.
    const bool is_soft =
        std::ranges::any_of(lights, [](const NumberedLight& light) { return light.placed->size > 0.0f; });
    shadows.signal =
        is_soft ? history.denoiser
                      .add(graph, frame, "shadow filter", view, gbuffer, noisy, {.still_levels = is_quick ? 1 : 0})
                      .image
                : noisy.image;
    return shadows;
}

}  // namespace lambent
