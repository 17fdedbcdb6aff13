#version 460
#include "render/base/denoise/signal.glsl"
#include "render/features/ground/records.h"

layout(constant_id = 0) const bool has_sky = false;
layout(constant_id = 1) const bool has_lights = false;

layout(set = 2, binding = 0) uniform usampler2D of_sky;
layout(set = 2, binding = 1) uniform usampler2D of_lights;
layout(push_constant, scalar) uniform ParamBlock {
    GroundParams params;
};

layout(location = 0) out vec4 color;

// What the meshes keep from the ground, and all that would reach it.
vec2 light_at(usampler2D signal, ivec2 texel) {
    return texel_of(signal, SignalShape(textureSize(signal, 0), 1, 1), texel, 0).value.xy;
}

void main() {
    vec2 light = has_lights ? light_at(of_lights, whole(gl_FragCoord.xy)) : vec2(0.0);
    const vec2 point = gl_FragCoord.xy / ground_sky_stride - 0.5;
    for (int i = 0; has_sky && i < 4; ++i) {
        const ivec2 texel = whole(point) + ivec2(i & 1, i >> 1);
        const vec2 nearness = 1.0 - abs(point - texel);
        light += nearness.x * nearness.y * light_at(of_sky, texel);
    }
    const vec2 place = place_in_picture(gl_FragCoord.xy);
    const vec2 fade = smoothstep(0.0, max(params.fade, 1e-9), min(place, 1.0 - place));
    color = vec4(0.0, 0.0, 0.0, params.opacity * fade.x * fade.y * saturate(light.x / max(light.y, 1e-9)));
}
