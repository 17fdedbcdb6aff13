#version 460
#include "render/features/ground/plane.glsl"

layout(constant_id = 0) const bool has_sky = false;
layout(constant_id = 1) const bool has_lights = false;
layout(constant_id = 2) const bool reflects = false;

layout(set = 2, binding = 0) uniform usampler2D of_sky;
layout(set = 2, binding = 1) uniform usampler2D of_lights;
layout(set = 2, binding = 2) uniform usampler2D mirrored;

layout(location = 0) out vec4 color;

vec4 value_at(usampler2D signal, ivec2 texel) {
    return texel_of(signal, SignalShape(textureSize(signal, 0), 1, 1), texel, 0).value;
}

// So that the picture's edge cuts no shadow off. A faint one fades early and along round contours, and so shows no
// trace of the frame. A deep one, as at a foot, stays almost to the edge.
float edge_fade(float depth) {
    if (params.fade == 0.0) return 1.0;
    const vec2 place = place_in_picture(gl_FragCoord.xy);
    const vec2 inside = saturate(min(place, 1.0 - place) / params.fade);
    const vec2 wide = sin(0.5 * pi * saturate(min(place, 1.0 - place) / min(2.5 * params.fade, 0.5)));
    const vec2 edge = smoothstep(0.0, 0.6, inside);
    return edge.x * edge.y * pow(max(wide.x * wide.y, 1e-6), 1.5 * square(square(1.0 - depth)));
}

void main() {
    // What the meshes keep from the ground, and all that would reach it.
    vec2 light = has_lights ? value_at(of_lights, whole(gl_FragCoord.xy)).xy : vec2(0.0);
    const vec2 point = gl_FragCoord.xy / ground_sky_stride - 0.5;
    for (int i = 0; has_sky && i < 4; ++i) {
        const ivec2 texel = whole(point) + ivec2(i & 1, i >> 1);
        const vec2 nearness = 1.0 - abs(point - texel);
        light += nearness.x * nearness.y * value_at(of_sky, texel).xy;
    }
    color = vec4(0.0, 0.0, 0.0, params.opacity * saturate(light.x / max(light.y, 1e-9)));
    if (reflects) {
        const vec4 reflection = params.reflection * value_at(mirrored, whole(gl_FragCoord.xy));
        color = reflection + (1.0 - reflection.a) * color;
    }
    color *= edge_fade(color.a);
}
