#version 460
// Over 3x3 texels of one surface. A plain blur would smear dark halos across silhouettes.
#include "render/base/view/view.glsl"
#include "render/features/ssao/records.h"

layout(set = 2, binding = 0) uniform sampler2D noisy;
layout(push_constant, scalar) uniform ParamBlock {
    SsaoParams params;
};

layout(location = 0) out vec2 result;

void main() {
    const ivec2 texel = whole(gl_FragCoord.xy);
    result = texelFetch(noisy, texel, 0).xy;
    if (result.y == 0.0) return;
    const ivec2 last = textureSize(noisy, 0) - 1;
    const float tolerance = 4.0 * params.stride * pixel_size_at(result.y);
    vec2 sum = vec2(result.x, 1.0);
    // Two opposite neighbours lie on this surface if it is halfway between them, however steep it is.
    const ivec2 offsets[] = {ivec2(1, 0), ivec2(1, 1), ivec2(0, 1), ivec2(-1, 1)};
    for (uint i = 0; i < 4; ++i) {
        const vec2 a = texelFetch(noisy, clamp(texel + offsets[i], ivec2(0), last), 0).xy;
        const vec2 b = texelFetch(noisy, clamp(texel - offsets[i], ivec2(0), last), 0).xy;
        const vec2 gaps = vec2(a.y, b.y) - result.y;
        const vec2 weights = step(min(abs(gaps), abs(gaps.x + gaps.y)), vec2(tolerance));
        sum += weights.x * vec2(a.x, 1.0) + weights.y * vec2(b.x, 1.0);
    }
    result.x = pow(max(sum.x / sum.y, 1e-6), params.intensity);
}
