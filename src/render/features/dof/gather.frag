#version 460
// Each texel gathers the circles that fall on it. Those of nearer things cover it by their share of their own area, so
// something sharp spreads nowhere; the rest are averaged over its own circle, so nothing behind spreads over it.
#include "render/features/dof/circle.glsl"

layout(set = 2, binding = 0) uniform usampler2D halved;
layout(set = 2, binding = 1) uniform sampler2D reaches;

layout(location = 0) out vec4 blurred;
// The share that nearer things cover, and the share that is out of focus, by which the colour is multiplied.
layout(location = 1) out vec2 shares;

vec4 color_in(uvec4 words) {
    return unpack_color(words.xy);
}

void main() {
    const ivec2 texel = whole(gl_FragCoord.xy);
    const ivec2 last = textureSize(halved, 0) - 1;
    const uvec4 middle = texelFetch(halved, texel, 0);
    const float own = uintBitsToFloat(middle.z);
    const float reach = texelFetch(reaches, texel / dof_tile, 0).x + 0.5;
    // Every texel in reach if there are taps enough, and else a spiral.
    const uint side = 2 * uint(reach) + 1;
    const bool is_dense = side * side <= params.max_taps;
    const uint taps = min(side * side, params.max_taps);
    const float tap_area = is_dense ? 1.0 / pi : reach * reach / taps;  // over pi

    vec4 front = vec4(0.0);
    vec4 back = 1e-3 * color_in(middle);
    vec2 weights = vec2(0.0, 1e-3);
    vec2 heading = vec2(1.0, 0.0);
    for (uint i = 0; i < taps; ++i) {
        heading = mat2(-0.7373689, 0.6754903, -0.6754903, -0.7373689) * heading;  // by the golden angle
        const vec2 offset =
            is_dense ? vec2(i % side, i / side) - side / 2 : round(sqrt((i + 0.5) * tap_area) * heading);
        const uvec4 other = texelFetch(halved, clamp(texel + ivec2(offset), ivec2(0), last), 0);
        const float circle = uintBitsToFloat(other.z);
        const float is_nearer = saturate(own - circle - 0.5);
        const vec2 covers = saturate(abs(vec2(circle, own)) + 0.5 - length(offset));
        const vec2 weight = covers * vec2(is_nearer * tap_area / max(circle * circle, 0.32), 1.0 - is_nearer);
        front += weight.x * color_in(other);
        back += weight.y * color_in(other);
        weights += weight;
    }
    const float covered = min(weights.x, 1.0);
    shares = vec2(covered, clamp(4.0 * (abs(own) - 0.2 + covered), 1.0 / 1024.0, 1.0));
    blurred = shares.y * (front / max(weights.x, 1.0) + (1.0 - covered) * back / weights.y);
}
