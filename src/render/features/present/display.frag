#version 460
#include "render/base/tonemap.glsl"
#include "render/features/present/source.glsl"

layout(constant_id = 0) const uint tonemap = 0;
layout(constant_id = 1) const uint encoding = 0;

void main() {
    const vec4 light = read_source();
    color = vec4(tone_map(tonemap, light.rgb / max(light.a, 1e-6)), light.a);
    if (params.background.a > 0.0) color = vec4(mix(params.background.rgb, color.rgb, saturate(light.a)), 1.0);
    const vec4 over = read_overlay();
    if (over.a > 0.0) color = lay_over(over, color);
    color.rgb = encode(encoding, color.rgb);
}
