#version 460
// Adds an image times a weight to a sum, where blending cannot do that.
#include "render/base/math.glsl"

layout(set = 2, binding = 0) uniform sampler2D source;
layout(set = 2, binding = 1) uniform sampler2D before;
layout(push_constant, scalar) uniform ParamBlock {
    float weight;
};
layout(location = 0) out vec4 color;

void main() {
    const ivec2 pixel = whole(gl_FragCoord.xy);
    precise vec4 sum = weight * texelFetch(source, pixel, 0) + texelFetch(before, pixel, 0);
    color = sum;
}
