// Follows a ray across a view's depths, in a pyramid of the nearest of them.
#ifndef LAMBENT_BASE_MARCH_MARCH_GLSL
#define LAMBENT_BASE_MARCH_MARCH_GLSL

#include "render/base/march/pyramid.glsl"
#include "render/base/view/view.glsl"

// In pixels and stored depth, in which a ray is still a straight line.
vec3 project(vec3 position) {
    const vec4 clip = view.clip_from_relative * vec4(position, 1.0);
    return vec3((0.5 * clip.xy / clip.w + 0.5) * view.size, clip.z / clip.w);
}

struct March {
    uint steps;
    float skipped;    // pixels at the start
    float thickness;  // metres that a surface is taken to be deep; 0 suits its distance
};

// Skips ever larger cells that the ray passes in front of, and refines to single pixels where it may not (Uludag 2014).
// Returns the share of the way at which it meets a surface, or 2.
float march(sampler2D nearest, vec3 start, vec3 way, March how) {
    const vec2 rate = 1.0 / mix(way.xy, vec2(1e-6), lessThan(abs(way.xy), vec2(1e-6)));
    const vec2 far_side = step(0.0, rate);
    const float nudge = 0.01 * min(min(abs(rate.x), abs(rate.y)), 1.0);
    const vec2 to_edges = (far_side * view.size - start.xy) * rate;
    const float end = min(min(to_edges.x, to_edges.y) - nudge, 1.0);
    float t = 100.0 * how.skipped * nudge;
    const ivec2 finest = finest_level_size(textureSize(nearest, 0));
    int level = 0;
    for (uint i = 0; i < how.steps && t < end; ++i) {
        const vec3 point = start + t * way;
        const ivec2 cell = whole(point.xy) >> level;
        const float surface = texelFetch(nearest, level_corner(finest, level) + cell, 0).x;
        const vec2 to_sides = ((cell + far_side) * float(1 << level) - start.xy) * rate;
        const float leaves = min(to_sides.x, to_sides.y);
        const float meets = point.z <= surface ? t : way.z < 0.0 && surface > 0.0 ? (surface - start.z) / way.z : 2.0;
        if (meets < leaves && level > 0) {
            t = meets;
            --level;
            continue;
        }
        if (meets < min(leaves, end)) {
            const Ray ray = ray_through(point.xy);
            const float depth = depth_along(ray, surface);
            const float thickness = how.thickness > 0.0 ? how.thickness : 0.02 * view.size.y * pixel_size_at(depth);
            if (depth_along(ray, start.z + meets * way.z) - depth < thickness) return meets;
        } else {
            level = min(level + 1, nearest_level_count - 1);
        }
        t = leaves + nudge;
    }
    return 2.0;
}

// The same for a ray in relative space, which goes no further than that, nor behind the eye. Gives the place that it
// meets.
bool march_from(sampler2D nearest, vec3 origin, vec3 direction, inout float reach, March how, out vec3 point) {
    reach = min(reach, 0.9 * dot(origin, view.forward) / max(-dot(direction, view.forward), 1e-9));
    const vec3 start = project(origin);
    const vec3 way = project(origin + reach * direction) - start;
    const float t = start.xy == clamp(start.xy, vec2(0.0), view.size) ? march(nearest, start, way, how) : 2.0;
    point = start + t * way;
    return t <= 1.0;
}

#endif
