#include "render/shading/lights/lamps.h"

#include "core/math.h"

namespace lambent {
namespace {

// Exposed lux. On a white wall this is one step of an 8-bit picture above black.
constexpr float faintest_light = 0.001f;

// A power of two if it follows the intensity, so that a change of exposure seldom changes it.
float range_of(const Light& light, float exposure) {
    const float peak = exposure * light.intensity * std::max({light.color.r, light.color.g, light.color.b});
    if (peak == 0.0f) return 0.0f;
    return light.range > 0.0f ? light.range
                              : std::exp2(std::min(std::ceil(0.5f * std::log2(peak / faintest_light)), 30.0f));
}

Vec4 sphere_around(const PlacedLight& placed, const Vec3& position, float range) {
    if (!placed.cone) return {position, range};
    const float angle = glm::radians(placed.cone->outer);
    const bool is_wide = angle > pi / 4;
    const float along = is_wide ? range * std::cos(angle) : 0.5f * range / std::cos(angle);
    return {position + along * placed.direction, is_wide ? range * std::sin(angle) : along};
}

}  // namespace

std::vector<VisibleLamp> cull_lamps(const GpuScene& scene, float exposure, const View& view,
                                    std::span<const Vec4> planes) {
    std::vector<VisibleLamp> lamps;
    for (const PlacedLight& placed : scene.lamps()) {
        float range = range_of(placed.light, exposure);
        if (placed.face && range > 0.0f && placed.light.range == 0.0f) range = std::max(range, 8.0f * placed.size);
        const Vec3 position(placed.position - view.origin);
        const Vec4 sphere = sphere_around(placed, position, range);
        if (sphere.w > 0.0f && touches(planes, sphere, sphere.w)) lamps.push_back({&placed, range, position, sphere});
    }
    return lamps;
}

}  // namespace lambent
