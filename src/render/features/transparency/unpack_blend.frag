#version 460
// The image that blending would have made, from what the atomics of exact_blend.glsl have left.
#include "render/features/transparency/records.h"

layout(set = 2, binding = 0) readonly buffer BlendBlock {
    uvec4 blended[];
};
layout(push_constant, scalar) uniform ParamBlock {
    uint width;
    uint keeps_greatest;
};
layout(location = 0) out vec4 value;

void main() {
    const uvec4 words = blended[uint(gl_FragCoord.y) * width + uint(gl_FragCoord.x)];
    value = mix(1.0 - exp2(-vec4(words) / blended_extinction_scale), vec4(0.0), equal(words, uvec4(0)));
    if (keeps_greatest != 0) value.rgb = uintBitsToFloat(words.rgb);
}
