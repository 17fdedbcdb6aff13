// What a set of cutters takes away: of a point, and along a ray.
#ifndef LAMBENT_CSG_CUTTERS_GLSL
#define LAMBENT_CSG_CUTTERS_GLSL

#include "render/csg/shapes.glsl"

layout(set = 3, binding = 8) readonly buffer CutterBlock {
    Cutter cutters[];
};
layout(set = 3, binding = 9) readonly buffer CutterSetBlock {
    uvec2 cutter_sets[];  // the first, and one past the last
};

Ray ray_for(Cutter cutter, Ray ray) {
    return Ray(cutter.local_from_relative * vec4(ray.origin, 1.0), mat3(cutter.local_from_relative) * ray.direction);
}

bool is_cut_away(uint set, vec3 position) {
    bool is_gone = false;
    for (uint i = cutter_sets[set].x; i < cutter_sets[set].y; ++i) {
        const Cutter cutter = cutters[i];
        is_gone =
            is_gone || is_inside(cutter, cutter.local_from_relative * vec4(position, 1.0)) == (cutter.subtracts != 0);
    }
    return is_gone;
}

// The next wall of one cutter after t, if any lies before the end, and whether it takes away what lies up to that.
float next_wall(Cutter cutter, Ray ray, float t, float end, out bool removes) {
    ray = ray_for(cutter, ray);
    const vec2 span = span_in(cutter, ray);
    bool inside = span.x <= t && t < span.y;
    float wall = inside ? span.y : span.x > t ? span.x : never;
    if (cutter.shape >= shape_custom && wall < never && span.x < end) {
        inside = inside && custom_distance(cutter, ray.origin + t * ray.direction) < 0.0;
        wall = march_to_wall(cutter, ray, vec2(max(span.x, t), min(span.y, end)), inside);
        if (inside) wall = min(wall, span.y);
    }
    removes = inside == (cutter.subtracts != 0);
    return wall;
}

// A place on a ray where what the cutters take away meets what they leave.
struct Wall {
    float t;
    uint cutter;
    bool faces_origin;  // the ray passes from what is gone into what is left
};

const uint max_walls = 64;  // of single cutters, that a search crosses

// Peels the cutters' intervals off the ray, from t. The result's t is at or past the end if there is no wall before it.
Wall next_wall(uint set, Ray ray, float t, float end) {
    const uvec2 range = cutter_sets[set];
    Wall left = Wall(never, 0, true);
    for (uint crossed = 0; crossed < max_walls && t < end; ++crossed) {
        Wall entered = Wall(never, 0, false);
        const float start = t;
        for (uint i = range.x; i < range.y && t < end; ++i) {
            bool removes;
            const float wall = next_wall(cutters[i], ray, t, end, removes);
            if (removes) left = Wall(t = wall, i, true);
            if (!removes && wall < entered.t) entered = Wall(wall, i, false);
        }
        if (t == start) return crossed == 0 ? entered : left;
    }
    return Wall(never, 0, true);
}

// On the ray's side of it.
vec3 normal_of(Wall wall, Ray ray) {
    const Cutter cutter = cutters[wall.cutter];
    const Ray own = ray_for(cutter, ray);
    const vec3 normal =
        safe_normalize(normal_at(cutter, own.origin + wall.t * own.direction) * mat3(cutter.local_from_relative));
    return dot(normal, ray.direction) > 0.0 ? -normal : normal;
}

#endif
