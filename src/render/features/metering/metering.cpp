#include "render/features/metering/metering.h"

#include <algorithm>

#include "core/math.h"

namespace lambent {
namespace {

// The guard's range, in the exposed luminance of a white surface. Inside it, light is left as its author set it.
constexpr float brightest_median = 2.0f;
constexpr float brightest_tenth = 8.0f;
constexpr float darkest_highlight = 0.04f;

BufferId create_readings(FrameGraph& graph) {
    return graph.create_buffer("meter", meter_bytes);
}

bool has_lit_surface(const Scene& scene) {
    return std::ranges::any_of(scene.all<Mesh>(), [&](Entity entity) {
        const auto is_lit = [&](Entity slot) {
            const Material* material = scene.contains(slot) ? scene.get<Material>(slot) : scene.get<Material>(entity);
            return !material || !material->unlit;
        };
        const Mesh& mesh = *scene.get<Mesh>(entity);
        return mesh.receives_lights &&
               (mesh.materials.empty() ? is_lit({}) : std::ranges::any_of(mesh.materials, is_lit));
    });
}

}  // namespace

BufferId add_metering(FrameGraph& graph, ImageId light) {
    const BufferId readings = create_readings(graph);
    graph.add_compute({.name = "meter",
                       .pipeline = {{"features/metering/meter.comp"}},
                       .slots = {{"source", light}, {"readings", readings, Mode::write}},
                       .groups = shader::meter_side});
    return readings;
}

BufferId add_incident_metering(FrameGraph& graph, const SceneResources& scene, const View& view,
                               const Lighting& lighting, ImageId depth) {
    using namespace shader;
    constexpr std::uint32_t arriving = source_sky | source_hemisphere | source_suns | source_sun_shadows |
                                       source_lamps | source_lamp_shadows | source_traced_shadows;
    const BufferId readings = create_readings(graph);
    graph.add_compute({.name = "incident meter",
                       .pipeline = {{"features/metering/incident.comp"}, lighting.constants(arriving)},
                       .slots = scene.geometry + scene.materials + lighting.slots(graph) +
                                Slots{slot_of(graph, view), {"depth", depth}, {"readings", readings, Mode::write}},
                       .groups = meter_side});
    return readings;
}

BufferId add_traced_incident_metering(FrameGraph& graph, const Tracer& tracer, const View& view, ImageId light,
                                      float exposure) {
    const BufferId readings = create_readings(graph);
    tracer.add_pass(graph, view,
                    {.name = "incident meter",
                     .pipeline = {{"features/metering/incident_traced.comp"}},
                     .slots = {{"source", light}, {"readings", readings, Mode::write}},
                     .params = push_constants(exposure),
                     .groups = square(shader::meter_side) / shader::ray_group_size});
    return readings;
}

bool may_blow_out(const Scene& world, const GpuScene& scene, const AmbientLight& ambient, float ev) {
    Vec3 most = ambient.constant + max(ambient.hemisphere.sky, ambient.hemisphere.ground);
    for (const PlacedLight& sun : scene.suns()) most += sun.light.intensity * sun.light.color / pi;
    const float white = luminance(most) + (ambient.sky ? ambient.sky->brightest_diffuse * ambient.sky_scale : 0.0f);
    return (white * std::exp2(ev) > brightest_median || !scene.lamps().empty()) && has_lit_surface(world);
}

Meter::Meter(std::span<const float> first, std::span<const float> second) {
    for (std::size_t point = 0; point < first.size(); ++point) {
        const float reading = second.empty() ? first[point] : std::max(first[point], second[point]);
        if (reading > 0.0f) readings_.push_back(reading);
    }
    std::ranges::sort(readings_);
}

// The median goes to middle grey, unless that would lose the highlights.
float Meter::correction() const {
    return is_blank() ? 0.0f : std::log2(std::min(0.18f / percentile(50), 1.5f / percentile(95)));
}

// It stops at the edge of the range, so more light never gives a darker picture.
float Meter::guard(float applied) const {
    if (is_blank()) return applied;
    const float most =
        applied + std::log2(std::min(brightest_median / percentile(50), brightest_tenth / percentile(90)));
    const float least = applied + std::log2(darkest_highlight / percentile(99));
    return std::min(std::max(least, 0.0f), most);
}

float guard_by_light(std::span<const float> reflected, std::span<const float> incident, float applied) {
    const Meter arriving(incident);
    const bool is_lit = !arriving.is_blank() && arriving.guard(applied) <= 0.0f;
    return is_lit ? arriving.guard(applied) : Meter(reflected, incident).guard(applied);
}

}  // namespace lambent
