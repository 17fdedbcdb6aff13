#version 460
#include "render/base/tonemap.glsl"
#include "render/features/present/source.glsl"

layout(constant_id = 0) const uint tonemap = 0;
layout(constant_id = 1) const uint encoding = 0;

void main() {
    const vec4 light = read_source();
    const vec3 straight = encode(encoding, tone_map(tonemap, light.rgb / max(light.a, 1e-6)));
    color =
        params.background.a > 0.0 ? vec4(mix(params.background.rgb, straight, light.a), 1.0) : vec4(straight, light.a);
    const vec4 over = read_overlay();
    if (over.a > 0.0) {
        color = lay_over(over, vec4(decode(encoding, color.rgb), color.a));
        color.rgb = encode(encoding, color.rgb);
    }
}
