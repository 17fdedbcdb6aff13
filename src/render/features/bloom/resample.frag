#version 460
// Halves or doubles an image exactly, under a tent, whose weights add up to one wherever it stands.
#include "render/features/bloom/records.h"

layout(constant_id = 0) const uint taps = 4;

layout(set = 2, binding = 0) uniform sampler2D source;
layout(push_constant, scalar) uniform ParamBlock {
    BloomParams params;
};

layout(location = 0) out vec4 color;

void main() {
    vec3 sum = vec3(0.0);
    for (uint i = 0; i < taps; ++i)
        sum += textureLod(source, params.step * gl_FragCoord.xy + params.reach * (2.0 * vec2(i & 1, i >> 1) - 1.0), 0.0)
                   .rgb;
    color = params.share * vec4(sum / taps, 1.0);
}
