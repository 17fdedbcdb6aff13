#version 460
// A pixel is on a line if the faces to either side of it meet at an angle, or if there is a step between them.
#include "render/base/view/view.glsl"
#include "render/features/edges/records.h"

layout(set = 2, binding = 0) uniform sampler2D planes;
layout(push_constant, scalar) uniform ParamBlock {
    EdgeParams params;
};
layout(location = 0) out vec4 color;

vec4 plane_at(vec2 pixel, out vec3 position) {
    pixel = clamp(pixel, vec2(0.5), view.size - 0.5);
    const vec4 plane = texelFetch(planes, whole(pixel), 0);
    const Ray ray = ray_through(pixel);
    position = ray.origin + plane.w * ray.direction;
    return plane;
}

bool is_edge(vec2 pixel, vec2 step) {
    vec3 from;
    vec3 to;
    const vec4 a = plane_at(pixel, from);
    const vec4 b = plane_at(pixel + step, to);
    if (a.xyz == vec3(0.0) || b.xyz == vec3(0.0)) return a.xyz != b.xyz;
    // On one smooth surface, each lies before the other's plane or each behind it. Across a step they differ.
    const vec2 heights = vec2(dot(a.xyz, to - from), dot(b.xyz, to - from)) / pixel_size_at(min(a.w, b.w));
    return dot(a.xyz, b.xyz) < params.least_cosine ||
           (heights.x * heights.y > 0.0 && min(abs(heights.x), abs(heights.y)) > 1.5);
}

void main() {
    bool is_on_line = false;
    for (int i = 0; i < params.width; ++i) {
        const float along = float(i - params.width / 2);
        is_on_line = is_on_line || is_edge(gl_FragCoord.xy + vec2(along, 0.0), vec2(1, 0)) ||
                     is_edge(gl_FragCoord.xy + vec2(0.0, along), vec2(0, 1));
    }
    color = is_on_line ? vec4(params.color, 1.0) : vec4(0.0);
}
