#version 460
#include "render/base/panorama/background.glsl"
#include "render/shading/hooks.glsl"

layout(push_constant, scalar) uniform ParamBlock {
    float exposure;
    uint material;  // that holds the parameters of a user's shader
}
params;

layout(location = 0) in vec2 clip;
layout(location = 0) out vec4 color;

void main() {
    vec3 light = background_at(clip);
#ifdef CODED_sky
    Hit hit = hit_at(gl_FragCoord.xy, 1.0);
    hit.flags = params.material;
    enter_hooks(hit);
    light = params.exposure * yours_sky(-hit.to_eye, light / params.exposure);
#endif
    // Alpha is what meshes cover, so that metering can tell them from the sky.
    color = vec4(clamp(light, 0.0, brightest), 0.0);
}
