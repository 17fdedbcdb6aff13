#include "render/lighting/lights.h"

#include "core/math.h"
#include "render/flat/flat_lights.h"
#include "render/fog/fog.h"
#include "render/lighting/clusters.h"

namespace lambent {
namespace {

Vec4 cone_of(const PlacedLight& placed) {
    if (placed.light.kind != LightKind::spot) return {0.0f, 0.0f, 0.0f, 1.0f};
    const float outer = std::cos(glm::radians(placed.light.outer_angle));
    const float inner = std::cos(glm::radians(placed.light.inner_angle));
    return Vec4(-placed.direction, -outer) / std::max(inner - outer, 1e-3f);
}

gpu::BufferRange upload_suns(const FrameContext& frame, const SunShadows& shadows) {
    std::vector<shader::Sun> suns;
    for (const auto& [sun, shadow] : std::views::zip(frame.scene.suns(), shadows.of_sun))
        suns.push_back({-sun.direction, frame.exposure * sun.light.intensity * sun.light.color,
                        std::sin(glm::radians(sun.light.angular_radius)),
                        frame.settings.shadows.enabled && sun.light.casts_shadows, shadow});
    return frame.graph.upload(bytes_of(suns));
}

shader::Lighting describe(const FrameContext& frame, const View& view, const Surroundings& around) {
    const Settings& settings = frame.settings;
    const auto& [above, below] = settings.hemisphere;
    shader::Lighting lighting{
        .sky_reflection = settings.sky.reflection_intensity,
        .ambient = frame.exposure * (settings.ambient + 0.5f * (above + below)),
        .hemisphere = frame.exposure * 0.5f * (above - below),
        .exposure = frame.exposure,
        .direct_occlusion = settings.ssao.direct,
        .scene_size = frame.bounds.empty() ? 0.0f : 2.0f * static_cast<float>(frame.bounds.radius()),
        .roughest_reflection = settings.reflections.roughness,
        .sun_count = static_cast<std::uint32_t>(frame.scene.suns().size()),
        .shadow_filter_radius = static_cast<std::uint32_t>(settings.shadows.filter) + 1,
        .fog = describe_fog(frame),
        .height_fog = describe_height_fog(frame, view)};
    if (const Sky* sky = around.sky) {
        lighting.sky_levels = sky->levels;
        lighting.sky_turn = {std::cos(sky->turn_in(frame)), std::sin(sky->turn_in(frame))};
        lighting.sky_scale = sky->scale_in(frame);
    }
    if (const auto atlas = around.lamp_shadows.atlas)
        lighting.lamp_atlas_texel = Vec2(1.0f / static_cast<float>(frame.graph.desc_of(*atlas).size.width));
    return lighting;
}

// They go by the scene and not by what is in view, so that moving the camera compiles no pipeline.
std::uint32_t sources_of(const FrameContext& frame, const Surroundings& around) {
    using namespace shader;
    const Settings& settings = frame.settings;
    const GpuScene& scene = frame.scene;
    const auto any_casts = [&](std::span<const PlacedLight> lights) {
        return settings.shadows.enabled &&
               std::ranges::any_of(lights, [](const PlacedLight& placed) { return placed.light.casts_shadows; });
    };
    return when(around.sky, source_sky) | when(around.field.exists(), source_surfels) |
           when(settings.hemisphere.sky != settings.hemisphere.ground, source_hemisphere) |
           when(!scene.suns().empty(), source_suns) | when(any_casts(scene.suns()), source_sun_shadows) |
           when(!scene.lamps().empty(), source_lamps) |
           when(settings.shadows.local && any_casts(scene.lamps()), source_lamp_shadows) |
           when(around.probes.has_pictures(), source_probes) | when(!scene.mirrors().empty(), source_mirrors) |
           when(settings.fog.mode != FogMode::off, source_fog) | when(settings.height_fog.enabled, source_height_fog);
}

}  // namespace

gpu::BufferRange upload_lamps(const FrameContext& frame, std::span<const VisibleLamp> lamps,
                              const LampShadows& shadows) {
    gpu::BufferRange range = frame.graph.device.scratch(lamps.size() * sizeof(shader::Lamp));
    for (std::uint32_t number = frame.scene.suns().size();
         const auto& [record, lamp] : std::views::zip(range.mapped<shader::Lamp>(), lamps)) {
        const Light& light = lamp.placed->light;
        const auto shadow = shadows.index_of.find(lamp.placed->entity);
        record = {lamp.position,
                  1.0f / square(lamp.range),
                  frame.exposure * light.intensity * light.color,
                  shadow == shadows.index_of.end() ? shader::no_shadow : shadow->second,
                  cone_of(*lamp.placed),
                  lamp.sphere,
                  light.source_radius,
                  number++,
                  frame.settings.shadows.enabled && frame.settings.shadows.local && light.casts_shadows};
    }
    return range;
}

Lights add_lights(const FrameContext& frame, const View& view, const Surroundings& around,
                  const SunShadows& sun_shadows, const Slots& mirrors) {
    FrameGraph& graph = frame.graph;
    const std::vector<VisibleLamp> lamps = cull_lamps(frame, view, view.planes());
    const ClusterPlan clusters = plan_clusters(view, lamps, static_cast<float>(view.depths_of(frame.bounds).second));
    const std::vector<shader::Probe> probes =
        view.role == ViewRole::capture ? std::vector<shader::Probe>() : around.probes.records(frame, view);
    if (view.role == ViewRole::main) frame.stats.lights.in_view = frame.scene.suns().size() + lamps.size();

    shader::Lighting lighting = describe(frame, view, around);
    lighting.probe_count = probes.size();
    lighting.clusters = clusters.grid;
    Slots slots{{"lighting", graph.upload_value(lighting)}, {"lamps", upload_lamps(frame, lamps, around.lamp_shadows)}};
    add_lamp_assignment(graph, view, clusters, slots);

    const auto shadow_slot = [&](std::string_view name, std::optional<ImageId> atlas) {
        return atlas ? Slot{name, *atlas, Mode::read, {.compares = true}} : Slot{name, frame.blanks.depth};
    };
    slots.append_range(
        Slots{{"suns", upload_suns(frame, sun_shadows)},
              shadow_slot("shadow_atlas", sun_shadows.atlas),
              {"lamp_shadows", graph.upload(bytes_of(around.lamp_shadows.records))},
              shadow_slot("lamp_atlas", around.lamp_shadows.atlas),
              {"sky_atlas", around.sky ? around.sky->atlas : frame.blanks.color},
              {"traced_lights", graph.upload_value(shader::TracedLights{})},
              {"traced_shadows", frame.blanks.signal},
              {"caustics", frame.blanks.signal},
              {"ambient_visibility", frame.blanks.color},
              {"glass_signal", frame.blanks.signal},
              {"backdrop", frame.blanks.color},
              {"backdrop_depths", frame.blanks.color},
              {"probes", graph.upload(bytes_of(probes))},
              {"probe_atlas", around.probes.has_pictures() ? around.probes.atlas() : frame.blanks.color}});
    Lights lights{slots + mirrors + around.field.slots_in(frame, view), sources_of(frame, around),
                  around.sky || around.probes.has_pictures() || lighting.ambient != Vec3(0.0f)};
    add_flat_lights(frame, view, lights);
    return lights;
}

}  // namespace lambent
