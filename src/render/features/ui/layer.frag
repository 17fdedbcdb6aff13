#version 460
#include "render/base/math.glsl"

layout(set = 2, binding = 0) uniform sampler2D layer;
layout(push_constant, scalar) uniform ParamBlock {
    ivec2 corner;  // of the target in that
};

layout(location = 0) out vec4 color;

void main() {
    const vec4 texel = texelFetch(layer, corner + whole(gl_FragCoord.xy), 0);
    color = texel.a * vec4(linear_from_srgb(texel.rgb), 1.0);
}
