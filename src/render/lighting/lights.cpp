#include "render/lighting/lights.h"

#include "core/math.h"
#include "render/lighting/records.h"

namespace lambent {
namespace {

static_assert(sky_levels == shader::sky_level_count);

Vec4 cone_of(const PlacedLight& placed) {
    if (placed.light.kind != LightKind::spot) return {0.0f, 0.0f, 0.0f, 1.0f};
    const float outer = std::cos(glm::radians(placed.light.outer_angle));
    const float inner = std::cos(glm::radians(placed.light.inner_angle));
    return Vec4(-placed.direction, -outer) / std::max(inner - outer, 1e-3f);
}

}  // namespace

Lights gather_lights(const FrameContext& frame, const View& view, const Sky* sky, const SunShadows& shadows) {
    const std::vector<Vec4> planes = view.planes();
    std::vector<shader::Sun> suns;
    std::vector<shader::Lamp> lamps;
    for (const PlacedLight& placed : frame.scene.lights()) {
        const Light& light = placed.light;
        const Vec3 strength = frame.exposure * light.intensity * light.color;
        const Vec3 position(placed.position - view.origin);
        if (light.kind == LightKind::sun) {
            suns.push_back({-placed.direction, strength, shadows.of_sun[suns.size()]});
        } else if (light.range == 0.0f || touches(planes, position, light.range)) {
            lamps.push_back(
                {position, light.range > 0.0f ? 1.0f / square(light.range) : 0.0f, strength, cone_of(placed)});
        }
    }
    frame.stats.lights.in_view = suns.size() + lamps.size();

    shader::Lighting lighting{.ambient = frame.exposure * frame.settings.ambient,
                              .exposure = frame.exposure,
                              .sun_count = static_cast<std::uint32_t>(suns.size()),
                              .lamp_count = static_cast<std::uint32_t>(lamps.size())};
    if (sky) {
        std::ranges::copy(sky->levels, std::begin(lighting.sky_levels));
        lighting.sky_scale = sky->scale_in(frame);
    }
    FrameGraph& graph = frame.graph;
    return {{{"lighting", graph.upload_value(lighting)},
             {"suns", graph.upload(bytes_of(suns))},
             {"lamps", graph.upload(bytes_of(lamps))},
             {"sky_atlas", sky ? sky->atlas : frame.blanks.color},
             shadows.atlas ? Slot{"shadow_atlas", *shadows.atlas, Mode::read, {.compares = true}}
                           : Slot{"shadow_atlas", frame.blanks.depth}},
            (sky ? shader::source_sky : 0) | (suns.empty() ? 0 : shader::source_suns) |
                (shadows.atlas ? shader::source_sun_shadows : 0) |
                (suns.size() < frame.scene.lights().size() ? shader::source_lamps : 0)};
}

}  // namespace lambent
