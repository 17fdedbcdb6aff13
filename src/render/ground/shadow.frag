#version 460
#include "render/ground/records.h"
#include "render/scene/scene.glsl"

layout(constant_id = 0) const bool has_sky = false;
layout(constant_id = 1) const bool has_lights = false;

layout(set = 2, binding = 0) uniform sampler2D of_sky;
layout(set = 2, binding = 1) uniform sampler2D of_lights;
layout(push_constant, scalar) uniform ParamBlock {
    GroundParams params;
};

layout(location = 0) out vec4 color;

void main() {
    vec2 light = has_lights ? texelFetch(of_lights, whole(gl_FragCoord.xy), 0).xy : vec2(0.0);
    if (has_sky) light += textureLod(of_sky, gl_FragCoord.xy / (ground_sky_stride * textureSize(of_sky, 0)), 0.0).xy;
    const vec2 place = place_in_picture(gl_FragCoord.xy);
    const vec2 fade = smoothstep(0.0, max(params.fade, 1e-9), min(place, 1.0 - place));
    color = vec4(0.0, 0.0, 0.0, params.opacity * fade.x * fade.y * saturate(light.x / max(light.y, 1e-9)));
}
