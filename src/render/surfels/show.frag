#version 460
// The diagnostic views of the field.
// clang-format off: each of these stands on those before it
#include "render/scene/scene.glsl"
#include "render/lighting/lights.glsl"
#include "render/surfels/field.glsl"
#include "render/indirect/lobes.glsl"
#include "render/diagnostics/hues.glsl"
#include "render/sky/sky.glsl"
// clang-format on

layout(constant_id = 5) const bool shows_surfels = false;

layout(location = 0) out vec4 color;

void main() {
    Hit hit;
    if (!find_surface(whole(gl_FragCoord.xy), hit)) discard;
    const vec4 light = read_field(hit, hit.smooth_normal);
    const vec3 sky = lighting.ambient + (has(sources, source_sky) ? diffuse_sky(hit.smooth_normal) : vec3(0.0));
    color = vec4(light.rgb + light.a * sky, 1.0);
    if (!shows_surfels) return;
    // Each has a colour over all that it covers, and is brighter at its own place.
    color.rgb = vec3(0.0);
    if (own_surfel == no_surfel) return;
    const float away = distance(hit.position + field.field_from_relative, surfels[own_surfel].position);
    color.rgb = (0.05 + hue_of(own_surfel, 0.0)) * (away < 0.12 * surfels[own_surfel].size ? 0.9 : 0.3);
}
