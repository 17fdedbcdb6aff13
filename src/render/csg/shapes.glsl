// The cutters' shapes, in their own space. Rays meet the built-in ones in closed form.
#ifndef LAMBENT_CSG_SHAPES_GLSL
#define LAMBENT_CSG_SHAPES_GLSL

#include "render/base/view/view.glsl"
#include "render/csg/records.h"

#ifdef CUSTOM_SHAPES
#include "render/shading/hooks.glsl"
#define custom_distance(cutter, p) distance_in_code(cutter.shape - shape_custom, cutter.material, p)
#else
#define custom_distance(cutter, p) 1.0
#endif

const float never = 1e30;
const vec2 no_span = vec2(never, -never);

vec2 overlap(vec2 a, vec2 b) {
    const vec2 both = vec2(max(a.x, b.x), min(a.y, b.y));
    return both.x < both.y ? both : no_span;
}

vec2 span_between(float low, float high, float origin, float direction) {
    if (abs(direction) < 1e-12) return origin > low && origin < high ? -no_span : no_span;
    const vec2 ends = clamp((vec2(low, high) - origin) / direction, -never, never);
    return direction > 0.0 ? ends : ends.yx;
}

// From the ray's nearest point, which keeps the precision of a small ball far away (Haines et al. 2019).
vec2 span_in_ball(vec3 origin, vec3 direction, float radius) {
    const float rate = max(dot(direction, direction), 1e-24);
    const float middle = -dot(origin, direction) / rate;
    const vec3 nearest = origin + middle * direction;
    const float room = radius * radius - dot(nearest, nearest);
    return room > 0.0 ? middle + vec2(-1.0, 1.0) * sqrt(room / rate) : no_span;
}

// Where a ray enters and leaves the shape; for a custom one, its box.
vec2 span_in(Cutter cutter, Ray ray) {
    const vec3 size = cutter.half_size;
    const vec3 o = ray.origin;
    const vec3 d = ray.direction;
    if (cutter.shape == shape_plane) return span_between(-size.y, never, o.y, d.y);
    if (cutter.shape == shape_sphere) return span_in_ball(o, d, size.x);

    const vec2 level = span_between(-size.y, size.y, o.y, d.y);
    if (cutter.shape == shape_box || cutter.shape >= shape_custom)
        return overlap(level,
                       overlap(span_between(-size.x, size.x, o.x, d.x), span_between(-size.z, size.z, o.z, d.z)));
    vec2 span = overlap(level, span_in_ball(vec3(o.x, 0.0, o.z), vec3(d.x, 0.0, d.z), size.x));
    if (cutter.shape == shape_cylinder) return span;
    for (float side = -1.0; side <= 1.0; side += 2.0) {
        const vec2 end = span_in_ball(o - vec3(0.0, side * size.y, 0.0), d, size.x);
        span = vec2(min(span.x, end.x), max(span.y, end.y));
    }
    return span;
}

// The outward normal of the nearest wall, of any length; and in w, a number that is negative inside.
vec4 nearest_wall(Cutter cutter, vec3 p) {
    const vec3 size = cutter.half_size;
    if (cutter.shape == shape_plane) return vec4(0.0, -1.0, 0.0, -size.y - p.y);
    if (cutter.shape == shape_sphere || cutter.shape == shape_capsule) {
        p.y -= clamp(p.y, -size.y, size.y);
        return vec4(p, length(p) - size.x);
    }
    const vec3 beyond = abs(p) - size;
    if (cutter.shape == shape_cylinder) {
        const float side = length(p.xz) - size.x;
        return side > beyond.y ? vec4(p.x, 0.0, p.z, side) : vec4(0.0, p.y, 0.0, beyond.y);
    }
    return vec4(sign(p) * step(max_of(beyond), beyond), max_of(beyond));
}

bool is_inside(Cutter cutter, vec3 p) {
    if (nearest_wall(cutter, p).w >= 0.0) return false;
    return cutter.shape < shape_custom || custom_distance(cutter, p) < 0.0;
}

vec3 normal_at(Cutter cutter, vec3 p) {
    const vec4 wall = nearest_wall(cutter, p);
    if (cutter.shape < shape_custom) return wall.xyz;
    // The corners of a tetrahedron give the gradient, and their mean the distance.
    vec4 sum = vec4(0.0);
    for (uint i = 0; i < 4; ++i) {
        const vec3 corner = vec3(uvec3(9u, 12u, 10u) >> i & 1u) * 2.0 - 1.0;
        sum += vec4(corner, 0.25) * custom_distance(cutter, p + 2e-4 * length(cutter.half_size) * corner);
    }
    return wall.w > sum.w ? wall.xyz : sum.xyz;
}

// A custom shape may hide what is thinner than its box's diagonal over this.
const uint max_steps = 256;
const uint bisections = 10;

// Sphere tracing (Hart 1996) to the first change of side in a span. Returns a place just past it, or `never`.
float march_to_wall(Cutter cutter, Ray ray, vec2 span, bool starts_inside) {
    const float rate = inversesqrt(dot(ray.direction, ray.direction));
    const float least_step = 2.0 * length(cutter.half_size) / max_steps;
    float before = span.x;
    float past = never;
    float t = span.x;
    for (uint i = 0, halvings = 0; i <= max_steps + bisections && halvings < bisections; ++i) {
        const float distance = custom_distance(cutter, ray.origin + t * ray.direction);
        if ((distance < 0.0) != starts_inside) {
            past = t;
        } else {
            before = t;
        }
        if (before >= span.y) break;
        halvings += uint(past < never);
        t = past < never ? 0.5 * (before + past) : min(t + rate * max(abs(distance), least_step), span.y);
    }
    return past;
}

#endif
