#version 460
// Rec. 2020 with the perceptual quantiser of SMPTE ST 2084.
#include "render/features/present/source.glsl"

layout(constant_id = 0) const uint tonemap = 0;

// Up to paper white nothing changes. Above it the brightest channel eases towards the peak, and the hue holds.
vec3 shoulder(vec3 light, float headroom) {
    const float over = max(max_of(light) - 1.0, 0.0);
    return light * (1.0 + over * headroom / max(over + headroom, 1e-9)) / (1.0 + over);
}

vec3 quantise(vec3 nits) {
    const vec3 y = pow(max(nits / 10000.0, 1e-30), vec3(0.1593017578125));
    return pow((0.8359375 + 18.8515625 * y) / (1.0 + 18.6875 * y), vec3(78.84375));
}

void main() {
    // ITU-R BT.2087.
    const mat3 wide = mat3(0.627404, 0.069097, 0.016391, 0.329283, 0.919540, 0.088013, 0.043313, 0.011362, 0.895595);
    const vec4 light = read_source();
    vec3 straight = wide * light.rgb / max(light.a, 1e-6);
    if (tonemap != tonemap_none) straight = shoulder(straight, max(params.peak / params.paper_white - 1.0, 0.0));
    straight = min(straight, params.peak / params.paper_white);
    if (params.background.a > 0.0) straight = mix(wide * params.background.rgb, straight, light.a);
    color = vec4(straight, max(light.a, params.background.a));
    const vec4 over = read_overlay();
    if (has_overlay) color = lay_over(vec4(wide * over.rgb, over.a), color);
    color.rgb = quantise(params.paper_white * color.rgb);
}
