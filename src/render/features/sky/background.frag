#version 460
#include "render/base/panorama/panorama.glsl"
#include "render/features/sky/records.h"
#include "render/shading/hooks.glsl"

layout(set = 2, binding = 0) uniform sampler2D panorama;
layout(push_constant, scalar) uniform ParamBlock {
    BackgroundParams params;
};

layout(location = 0) in vec2 clip;
layout(location = 0) out vec4 color;

void main() {
    const vec3 direction = view.direction_from_clip * vec3(clip, 1.0);
    const float off_sun = length(normalize(direction) - params.to_sun);
    const vec3 sun = saturate((sun_radius - off_sun) / view.pixel_size + 0.5) * params.sun_radiance;
    vec3 light = params.scale * textureLod(panorama, place_in_panorama(direction, params.turn), 0.0).rgb + sun;
#ifdef CODED_sky
    Hit hit = hit_at(gl_FragCoord.xy, 1.0);
    hit.flags = params.material;
    enter_hooks(hit);
    light = params.exposure * yours_sky(normalize(direction), light / params.exposure);
#endif
    // Alpha is what meshes cover, so that metering can tell them from the sky.
    color = vec4(clamp(light, 0.0, brightest), 0.0);
}
