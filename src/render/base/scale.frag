#version 460
// Copies an image, times a weight.
#include "render/base/math.glsl"

layout(set = 2, binding = 0) uniform sampler2D source;
layout(push_constant, scalar) uniform ParamBlock {
    float weight;
};
layout(location = 0) out vec4 color;

void main() {
    color = weight * texelFetch(source, whole(gl_FragCoord.xy), 0);
}
