#version 460
// The normal and the depth of the face at each pixel, or zero where there is none.
#include "render/base/view/view.glsl"

layout(set = 2, binding = 0) uniform sampler2D depth;
layout(location = 0) out vec4 plane;

float stored_at(vec2 pixel) {
    return all(lessThan(abs(pixel - 0.5 * view.size), 0.5 * view.size)) ? texelFetch(depth, whole(pixel), 0).x : 0.0;
}

// Stored depth is linear across a face. So the side on which it keeps to a line is this pixel's own face.
vec3 tangent_along(vec2 step, float stored, vec3 position) {
    const vec2 pixel = gl_FragCoord.xy;
    const vec2 near = vec2(stored_at(pixel + step), stored_at(pixel - step));
    const vec2 bends = abs(2.0 * near - vec2(stored_at(pixel + 2.0 * step), stored_at(pixel - 2.0 * step)) - stored);
    const float side = near.y == 0.0 || (near.x > 0.0 && bends.x < bends.y) ? 1.0 : -1.0;
    const float other = side > 0.0 ? near.x : near.y;
    return safe_normalize(side * (hit_at(pixel + side * step, other > 0.0 ? other : stored).position - position));
}

void main() {
    const float stored = stored_at(gl_FragCoord.xy);
    plane = vec4(0.0);
    if (stored == 0.0) return;
    const Hit hit = hit_at(gl_FragCoord.xy, stored);
    const vec3 normal =
        cross(tangent_along(vec2(0, 1), stored, hit.position), tangent_along(vec2(1, 0), stored, hit.position));
    plane = vec4(dot(normal, normal) > 0.0 ? normalize(normal) : hit.to_eye, hit.depth);
}
