#version 460
// Evens out the noise in the share of the sky that is hidden, but not the steep shadow at a foot.
#include "render/common/math.glsl"
#include "render/ground/records.h"

layout(set = 2, binding = 0) uniform sampler2D source;
layout(push_constant, scalar) uniform ParamBlock {
    GroundParams params;
};

layout(location = 0) out vec4 irradiance;

float share_of(vec2 light) {
    return light.x / max(light.y, 1e-9);
}

vec2 light_at(ivec2 texel) {
    return texelFetch(source, clamp(texel, ivec2(0), ivec2(params.size) - 1), 0).xy;
}

void main() {
    const ivec2 texel = whole(gl_FragCoord.xy);
    vec3 sum = vec3(light_at(texel), 1.0);
    const float own = share_of(sum.xy);
    const float tolerance = (0.01 + 0.25 * sqrt(own * saturate(1.0 - own) + 0.002)) / params.stride;
    // Opposite taps are weighed as one, so that a slope is neither taken for an edge nor shifted.
    for (int i = 0; i < 12; ++i) {
        const vec2 offset = vec2(i % 5, i / 5) - 2.0;
        const ivec2 way = ivec2(params.stride * offset);
        const vec2 light = light_at(texel + way) + light_at(texel - way);
        sum += exp(-0.25 * dot(offset, offset) - square((share_of(light) - own) / tolerance)) * vec3(light, 2.0);
    }
    irradiance = vec4(sum.xy / sum.z, 0.0, 0.0);
}
