#version 460
// The depth in metres at each texel; 0 where nothing is.
#include "render/base/view/view.glsl"
#include "render/features/ssao/records.h"

layout(set = 2, binding = 0) uniform sampler2D depth;
layout(push_constant, scalar) uniform ParamBlock {
    SsaoParams params;
};

layout(location = 0) out float metres;

void main() {
    const ivec2 pixel = params.stride * whole(gl_FragCoord.xy);
    const float stored = texelFetch(depth, pixel, 0).x;
    metres = stored > 0.0 ? depth_along(ray_through(pixel + 0.5), stored) : 0.0;
}
