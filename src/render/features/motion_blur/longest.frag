#version 460
// The longest streak in a square of texels.
#include "render/base/math.glsl"

layout(set = 2, binding = 0) uniform sampler2D streaks;
layout(push_constant, scalar) uniform ParamBlock {
    int stride;  // from one square to the next
    int margin;
};

layout(location = 0) out vec4 longest;

void main() {
    longest = vec4(0.0);
    for (int y = -margin; y < stride + margin; ++y) {
        for (int x = -margin; x < stride + margin; ++x) {
            const ivec2 texel =
                clamp(stride * whole(gl_FragCoord.xy) + ivec2(x, y), ivec2(0), textureSize(streaks, 0) - 1);
            const vec2 streak = texelFetch(streaks, texel, 0).xy;
            if (dot(streak, streak) > dot(longest.xy, longest.xy)) longest.xy = streak;
        }
    }
}
