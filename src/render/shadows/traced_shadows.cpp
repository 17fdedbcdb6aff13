#include "render/shadows/traced_shadows.h"

#include "core/math.h"
#include "render/caustics/caustics.h"
#include "render/rays/tracing.h"

namespace lambent {
namespace {

constexpr std::uint32_t rays_in_a_still = 32;  // at least, for each pixel and light
constexpr std::uint32_t coarse_factor = 4;

bool has_size(const TracedLight& traced) {
    const Light& light = traced.placed->light;
    return (light.kind == LightKind::sun ? light.angular_radius : light.source_radius) > 0.0f;
}

// A still's samples share out one set of points. In motion each frame has its own.
shader::ShadowRayParams plan_rays(const FrameContext& frame, std::uint32_t noise) {
    const auto rays = static_cast<std::uint32_t>(frame.settings.shadows.rays);
    if (frame.in_motion)
        return {.rays = rays, .points = std::bit_ceil(rays), .seed = noise * shader::max_traced_lights};
    const std::uint32_t each = std::max(rays, divide_up(rays_in_a_still, frame.samples));
    return {.rays = each, .points = std::bit_ceil(each * frame.samples), .first_point = each * frame.sample};
}

}  // namespace

bool traces_shadows(const FrameContext& frame, const View& view) {
    const ShadowSettings& settings = frame.settings.shadows;
    const auto casts = [](const PlacedLight& placed) { return placed.light.casts_shadows; };
    return settings.enabled && (settings.method == ShadowMethod::rays || has_caustics(frame)) &&
           view.role < ViewRole::mirror && frame.settings.view == ViewMode::lit &&
           (std::ranges::any_of(frame.scene.suns(), casts) ||
            (settings.local && std::ranges::any_of(frame.scene.lamps(), casts)));
}

std::vector<TracedLight> choose_traced_lights(const FrameContext& frame, const View& view, const LampShadows& ranked) {
    if (!traces_shadows(frame, view)) return {};
    std::vector<TracedLight> lights;
    std::uint32_t number = 0;
    for (const PlacedLight& sun : frame.scene.suns()) lights.push_back({&sun, number++});
    if (frame.settings.shadows.local) {
        for (const VisibleLamp& lamp : cull_lamps(frame, view, view.planes()))
            lights.push_back({lamp.placed, number++});
    }
    std::erase_if(lights, [](const TracedLight& light) { return !light.placed->light.casts_shadows; });
    std::ranges::stable_sort(lights, {}, [&](const TracedLight& light) {
        const auto rank = ranked.index_of.find(light.placed->entity);
        return std::pair(light.placed->light.kind != LightKind::sun,
                         rank == ranked.index_of.end() ? ~0u : rank->second);
    });
    const std::size_t fitting = frame.graph.device.capabilities().max_image_side / view.size.height;
    lights.resize(std::min({lights.size(), fitting, static_cast<std::size_t>(frame.settings.shadows.ray_lights)}));
    // So that a change of rank alone does not cost them their history.
    std::ranges::sort(lights, {}, &TracedLight::number);
    return lights;
}

bool needs_sun_maps(const FrameContext& frame, std::span<const TracedLight> traced) {
    const GpuScene& scene = frame.scene;
    const auto is_left_out = [&](const PlacedLight& sun) {
        return sun.light.casts_shadows && !std::ranges::contains(traced, &sun, &TracedLight::placed);
    };
    const auto asks_for_them = [&](const DrawGroup& group) {
        const Shader* code = scene.materials().shader_of(group.state.program);
        return code && code->mentions("ShadowCalculation");
    };
    return std::ranges::any_of(scene.suns(), is_left_out) || frame.settings.height_fog.enabled ||
           !scene.batches().transparent().empty() || !scene.emitters().empty() ||
           std::ranges::any_of(scene.batches().layout().groups, asks_for_them);
}

void add_traced_shadows(const FrameContext& frame, const View& view, const Canvas& canvas,
                        std::span<const TracedLight> traced, TracedShadowHistory& history, Lights& lights) {
    FrameGraph& graph = frame.graph;
    lights.sources |= shader::source_traced_shadows;
    std::vector<Entity> entities;
    for (const TracedLight& light : traced) entities.push_back(light.placed->entity);
    if (std::exchange(history.lights, entities) != entities) history.denoiser.forget();
    if (traced.empty()) return;

    const Signal noisy = Denoiser::create(frame, "shadow rays", view, traced.size());
    shader::TracedLights record{noisy.shape};
    std::ranges::transform(traced, record.lights, &TracedLight::number);
    lights.slots = Slots{{"traced_lights", graph.upload_value(record)}} + lights.slots;

    shader::ShadowRayParams params = plan_rays(frame, history.denoiser.noise(frame));
    const auto trace = [&](std::uint32_t role, const Signal& result, const Slot& coarse) {
        params.shape = result.shape;
        add_tracing(
            frame, view,
            {.name = "shadow rays",
             .pipeline = {{"shadows/trace.comp"},
                          {0, 0, 0, 0, 0, role, when(has_caustics(frame), shader::layer_caustic)}},
             .slots =
                 Slots{{"depth", canvas.depth}, {"thin", canvas.thin}, coarse, {"result", result.image, Mode::write}} +
                 lights.slots,
             .params = push_constants(params),
             .groups = spread_groups(result.tiles())});
    };
    const Slot no_coarse{"coarse", frame.blanks.signal};
    if (frame.settings.shadows.economy && !frame.scene.batches().transparent().empty()) {
        const Signal coarse =
            create_signal(graph, "coarse shadows", view, coarse_factor * noisy.shape.stride, traced.size());
        params.coarse = coarse.shape;
        trace(shader::shadow_role_coarse, coarse, no_coarse);
        trace(shader::shadow_role_edges, noisy, {"coarse", coarse.image});
    } else {
        trace(shader::shadow_role_whole, noisy, no_coarse);
    }

    // A point of light makes no noise.
    const bool is_soft = std::ranges::any_of(traced, has_size);
    const Signal smooth = is_soft ? history.denoiser.add(frame, "shadow filter", view, canvas, noisy, {}) : noisy;
    lights.slots = Slots{{"traced_shadows", smooth.image}} + lights.slots;
}

}  // namespace lambent
