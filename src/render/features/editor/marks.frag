#version 460
// The grid, behind the scene, and the selection's outline, before it. Colours are encoded and premultiplied.
#include "render/base/view/view.glsl"
#include "render/features/editor/records.h"

layout(constant_id = 0) const uint normal_axis = 1;  // of the grid; 0 is no grid
layout(constant_id = 1) const bool has_outline = true;

layout(push_constant, scalar) uniform ParamBlock {
    MarkParams params;
};
layout(set = 2, binding = 0) uniform sampler2D depth;
layout(set = 2, binding = 1) uniform sampler2D selected;

layout(location = 0) out vec4 color;

// Lines a pixel wide at each whole number. They fade out before they are too close to tell apart.
float lines(vec2 place, vec2 steps) {
    const vec2 cover = saturate(1.0 - abs(fract(place + 0.5) - 0.5) / steps) * saturate(1.5 - 8.0 * steps);
    return max(cover.x, cover.y);
}

vec4 grid() {
    const Ray ray = ray_through(gl_FragCoord.xy);
    const vec3 start = params.origin + ray.origin;
    const float along = -start[normal_axis] / ray.direction[normal_axis];
    const vec3 point = start + along * ray.direction;
    const vec2 place = normal_axis == 1 ? point.xz : point.xy;
    const vec2 steps = max(sqrt(dFdx(place) * dFdx(place) + dFdy(place) * dFdy(place)), 1e-20);
    const float stored = texelFetch(depth, whole(gl_FragCoord.xy), 0).x;
    // A floor that lies in its plane hides it.
    if (!(along > 0.0 || view.perspective == 0.0) || (stored > 0.0 && depth_along(ray, stored) < 1.002 * along))
        return vec4(0.0);

    const vec2 cells = place / params.spacing;
    const vec2 rate = steps / params.spacing;
    const float cover =
        max(0.3 * params.fine * lines(cells, rate),
            max(mix(0.3, 0.5, params.fine) * lines(0.1 * cells, 0.1 * rate), 0.5 * lines(0.01 * cells, 0.01 * rate)));
    const vec2 axes = 0.9 * saturate(1.3 - abs(place - params.axes) / steps);
    vec4 shown = cover * vec4(vec3(0.8), 1.0);
    // Not a ?: of two constants, which becomes a specialisation constant that Mesa selects in its first component
    // alone.
    const vec4 y_or_z = mix(vec4(0.45, 0.8, 0.3, 1.0), vec4(0.3, 0.5, 0.95, 1.0), float(normal_axis == 1));
    shown = mix(shown, y_or_z, axes.x);
    shown = mix(shown, vec4(0.9, 0.3, 0.3, 1.0), axes.y);
    return shown * saturate(1.0 - view.perspective * along / params.reach);
}

float is_selected(ivec2 offset) {
    return texelFetch(selected, clamp(whole(gl_FragCoord.xy) + offset, ivec2(0), whole(view.size) - 1), 0).x;
}

void main() {
    color = normal_axis == 0 ? vec4(0.0) : grid();
    if (!has_outline || is_selected(ivec2(0)) > 0.0) return;
    const float near = is_selected(ivec2(2, 0)) + is_selected(ivec2(-2, 0)) + is_selected(ivec2(0, 2)) +
                       is_selected(ivec2(0, -2)) + is_selected(ivec2(1, 1)) + is_selected(ivec2(-1, 1)) +
                       is_selected(ivec2(1, -1)) + is_selected(ivec2(-1, -1));
    color = mix(color, params.outline_color, saturate(0.6 * near));
}
