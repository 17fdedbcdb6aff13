#version 460
// The depth in metres of every other pixel each way; 0 where nothing is.
#include "render/base/view/view.glsl"

layout(set = 2, binding = 0) uniform sampler2D depth;

layout(location = 0) out float metres;

void main() {
    const ivec2 pixel = 2 * whole(gl_FragCoord.xy);
    const float stored = texelFetch(depth, pixel, 0).x;
    metres = stored > 0.0 ? depth_along(ray_through(pixel + 0.5), stored) : 0.0;
}
