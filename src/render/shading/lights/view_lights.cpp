#include "render/shading/lights/view_lights.h"

#include "core/math.h"

namespace lambent {
namespace {

Vec4 cone_of(const PlacedLight& placed) {
    if (!placed.cone) return {0.0f, 0.0f, 0.0f, 1.0f};
    const float outer = std::cos(glm::radians(placed.cone->outer));
    const float inner = std::cos(glm::radians(placed.cone->inner));
    return Vec4(-placed.direction, -outer) / std::max(inner - outer, 1e-3f);
}

gpu::BufferRange upload_suns(FrameGraph& graph, std::span<const PlacedLight> suns, float exposure,
                             const SunShadows& maps, const ShadowSettings& settings) {
    std::vector<shader::Sun> records;
    for (const PlacedLight& sun : suns) {
        records.push_back({-sun.direction, exposure * sun.light.intensity * sun.light.color, sun.size,
                           settings.enabled && sun.light.casts_shadows, !sun.entity,
                           maps.of_sun.empty() ? shader::SunShadow{} : maps.of_sun[records.size()]});
    }
    return graph.upload(bytes_of(records));
}

gpu::BufferRange upload_lamps(FrameGraph& graph, std::span<const VisibleLamp> lamps, std::uint32_t first_number,
                              float exposure, const LampShadows& maps, const ShadowSettings& settings) {
    gpu::BufferRange range = graph.device.scratch(lamps.size() * sizeof(shader::Lamp));
    for (std::uint32_t number = first_number;
         const auto& [record, lamp] : std::views::zip(range.mapped<shader::Lamp>(), lamps)) {
        const Light& light = lamp.placed->light;
        const auto shadow = maps.index_of.find(lamp.placed->entity);
        record = {lamp.position,
                  1.0f / square(lamp.range),
                  exposure * light.intensity * light.color,
                  shadow == maps.index_of.end() ? shader::no_shadow : shadow->second,
                  cone_of(*lamp.placed),
                  lamp.sphere,
                  lamp.placed->size,
                  number++,
                  settings.enabled && settings.local && light.casts_shadows};
        if (const auto& face = lamp.placed->face) {
            record.shape = face->is_disc ? shader::shape_disc : shader::shape_rectangle;
            record.half_axes = face->half_axes;
            record.is_visible = light.visible;
        }
    }
    return range;
}

shader::Fog describe_fog(const FogSettings& fog, const FrameInfo& frame) {
    return {frame.exposure * fog.color,
            fog.mode == FogMode::linear ? Vec2(fog.end, 1.0f) / std::max(fog.end - fog.start, 1e-6f) : Vec2(1.0f, 0.0f),
            {fog.mode == FogMode::exponential ? fog.density : 0.0f,
             fog.mode == FogMode::exponential_squared ? square(fog.density) : 0.0f}};
}

shader::HeightFog describe_height_fog(const HeightFogSettings& fog, const FrameInfo& frame, const View& view) {
    return {.color = fog.color,
            .log_density = static_cast<float>(std::log(std::max(fog.density, 1e-30f)) -
                                              fog.falloff * (view.origin.y - fog.height)),
            .falloff = fog.falloff,
            .anisotropy = fog.anisotropy,
            .ambient = frame.exposure * fog.ambient,
            .distance = fog.distance,
            .steps = static_cast<std::uint32_t>(fog.steps),
            .dither = frame.dither()};
}

shader::Lighting describe(const SceneResources& scene, const FrameInfo& frame, const View& view,
                          const AmbientLight& ambient, const LightSettings& settings) {
    const auto& [above, below] = ambient.hemisphere;
    return {.sky_levels = ambient.sky ? ambient.sky->levels : shader::SkyLevels{},
            .sky_turn = {std::cos(ambient.sky_rotation), std::sin(ambient.sky_rotation)},
            .sky_rotation = ambient.sky_rotation / (2.0f * pi),
            .sky_scale = ambient.sky_scale * frame.exposure,
            .sky_reflection = ambient.sky_reflection,
            .ambient = frame.exposure * (ambient.constant + 0.5f * (above + below)),
            .hemisphere = frame.exposure * 0.5f * (above - below),
            .exposure = frame.exposure,
            .direct_occlusion = settings.direct_occlusion,
            .scene_size = scene.bounds.empty() ? 0.0f : 2.0f * static_cast<float>(scene.bounds.radius()),
            .roughest_reflection = settings.roughest_reflection,
            .sun_count = static_cast<std::uint32_t>(scene.gpu.suns().size()),
            .shadow_filter_radius = static_cast<std::uint32_t>(settings.shadows.filter) + 1,
            .shows_background = settings.background.has_value(),
            .background = settings.background.value_or(Vec3(0.0f)),
            .has_glare = !frame.is_linear,
            .fog = describe_fog(settings.fog, frame),
            .height_fog = describe_height_fog(settings.height_fog, frame, view)};
}

// They go by the scene and not by what is in view, so that moving the camera compiles no pipeline.
std::uint32_t sources_of(const GpuScene& scene, const AmbientLight& ambient, const LightSettings& settings) {
    using namespace shader;
    const auto any_casts = [&](std::span<const PlacedLight> lights) {
        return settings.shadows.enabled &&
               std::ranges::any_of(lights, [](const PlacedLight& placed) { return placed.light.casts_shadows; });
    };
    return when(ambient.sky, source_sky) |
           when(ambient.hemisphere.sky != ambient.hemisphere.ground, source_hemisphere) |
           when(!scene.suns().empty(), source_suns) | when(any_casts(scene.suns()), source_sun_shadows) |
           when(!scene.lamps().empty(), source_lamps) | when(scene.has_area_lamps(), source_area_lamps) |
           when(settings.shadows.local && any_casts(scene.lamps()), source_lamp_shadows) |
           when(settings.fog.mode != FogMode::off, source_fog) | when(settings.height_fog.enabled, source_height_fog);
}

}  // namespace

ViewLights add_lights(FrameGraph& graph, const SceneResources& scene, const FrameInfo& frame, const View& view,
                      const AmbientLight& ambient, const SunShadows& sun_shadows, const LampShadows& lamp_shadows,
                      LampReach reach, const LightSettings& settings) {
    const std::vector<VisibleLamp> lamps =
        cull_lamps(scene.gpu, frame.exposure, view, reach == LampReach::in_view ? view.planes() : std::vector<Vec4>());
    ViewLights lights{
        .record = describe(scene, frame, view, ambient, settings),
        .sources = sources_of(scene.gpu, ambient, settings),
        .origin = view.origin,
        .sky = ambient.sky,
        .suns = upload_suns(graph, scene.gpu.suns(), frame.exposure, sun_shadows, settings.shadows),
        .lamps = upload_lamps(graph, lamps, scene.gpu.suns().size(), frame.exposure, lamp_shadows, settings.shadows),
        .sun_atlas = sun_shadows.atlas,
        .lamp_atlas = lamp_shadows.atlas,
        .lamp_shadows = graph.upload(bytes_of(lamp_shadows.records))};
    lights.record.lamp_count = lamps.size();
    lights.record.area_lamp_count =
        std::ranges::partition_point(lamps, [](const VisibleLamp& lamp) { return lamp.placed->face.has_value(); }) -
        lamps.begin();
    if (lamp_shadows.atlas)
        lights.record.lamp_atlas_texel = Vec2(1.0f / static_cast<float>(graph.size_of(*lamp_shadows.atlas).width));
    if (reach == LampReach::everywhere) return lights;

    const ClusterPlan plan = plan_clusters(view, lamps, static_cast<float>(view.depths_of(scene.bounds).second));
    lights.record.clusters = plan.grid;
    lights.clusters = add_lamp_assignment(graph, view, plan, lights.record, lights.lamps);
    return lights;
}

}  // namespace lambent
