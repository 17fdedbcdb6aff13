#version 460
// The diagnostic views of the field.
#include "render/base/hues.glsl"
#include "render/shading/inputs/sky.glsl"
#include "render/shading/inputs/surfels.glsl"
#include "render/shading/stored_lobes.glsl"

layout(constant_id = 5) const bool shows_surfels = false;

layout(location = 0) out vec4 color;

void main() {
    Hit hit;
    if (!find_surface(whole(gl_FragCoord.xy), hit)) discard;
    const FieldSample found = read_field(hit, hit.smooth_normal, 4);
    const vec4 light = found.light;
    const vec3 sky = lighting.ambient + (has(sources, source_sky) ? diffuse_sky(hit.smooth_normal) : vec3(0.0));
    color = vec4(light.rgb + light.a * sky, 1.0);
    if (!shows_surfels) return;
    // Each has a colour over all that it covers, and is brighter at its own place.
    color.rgb = vec3(0.0);
    if (found.surfel == no_surfel) return;
    const float away = distance(hit.position + field.field_from_relative, surfels[found.surfel].position);
    color.rgb = (0.05 + hue_of(found.surfel, 0.0)) * (away < 0.12 * surfels[found.surfel].size ? 0.9 : 0.3);
}
