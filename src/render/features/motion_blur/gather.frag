#version 460
// Gathers along the longest streak nearby (McGuire et al. 2012). Each tap stands for a moment of the shutter.
#include "render/base/math.glsl"
#include "render/features/motion_blur/records.h"

layout(set = 2, binding = 0) uniform sampler2D light;
layout(set = 2, binding = 1) uniform sampler2D streaks;
layout(set = 2, binding = 2) uniform sampler2D longest;

layout(location = 0) out vec4 color;

const int pairs = 8;

void main() {
    const ivec2 pixel = whole(gl_FragCoord.xy);
    const vec4 own = texelFetch(light, pixel, 0);
    color = own;
    const vec2 way = texelFetch(longest, pixel / int(streak_tile), 0).xy;
    if (length(way) < 0.5) return;

    const vec3 streak = texelFetch(streaks, pixel, 0).xyz;
    const float dither = interleaved_gradient(gl_FragCoord.xy);
    for (int i = 0; i < pairs; ++i) {
        const vec2 offset = way * (i + dither) / pairs;
        for (float side = -1.0; side < 2.0; side += 2.0) {
            const ivec2 other = clamp(whole(gl_FragCoord.xy + side * offset), ivec2(0), textureSize(light, 0) - 1);
            const vec3 theirs = texelFetch(streaks, other, 0).xyz;
            // Whichever is the nearer moves over the other, or away from it.
            const float reach = length(theirs.z > streak.z ? theirs.xy : streak.xy);
            color += saturate(reach - length(offset) + 0.5) / (2 * pairs) * (texelFetch(light, other, 0) - own);
        }
    }
}
