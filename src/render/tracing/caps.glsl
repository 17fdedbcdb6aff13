// The faces that cutters leave in solids: a cutter's wall, wherever that lies inside one.
#ifndef LAMBENT_TRACING_CAPS_GLSL
#define LAMBENT_TRACING_CAPS_GLSL

#include "render/csg/cutters.glsl"
#include "render/tracing/surface.glsl"
#include "render/tracing/triangles.glsl"

// From inside, a ray meets more back faces than front ones. The first that it has not entered by is returned.
RayHit find_solid_around(Ray ray, float distance, uint set, uint kinds) {
    for (int entered = 0, i = 0; i < max_crossings; ++i) {
        const RayHit face = find_triangle(ray, distance, endless, kinds, false);
        if (!is_hit(face)) break;
        if ((instance_at(face.slot).cut & cut_set_bits) == set) entered += faces_ray(face, ray) ? 1 : -1;
        if (entered < 0) return face;
        distance = just_past(face.distance);
    }
    return miss_at(endless);
}

// A cap, if one lies between `near` and what has been found.
RayHit nearer_cap(Ray ray, float near, RayHit found, uint kinds) {
    if (!has(ray_features, kinds)) return found;
    for (uint set = 0; set < cutter_sets.length(); ++set) {
        float start = near;
        for (uint i = 0; i < max_walls && start < found.distance; ++i) {
            const Wall wall = next_wall(set, ray, start, found.distance);
            start = just_past(wall.t);
            const RayHit back = wall.t < found.distance ? find_solid_around(ray, wall.t, set, kinds) : miss_at(endless);
            if (is_hit(back))
                found = RayHit(wall.t, back.slot, back.triangle, back.weights,
                               (wall.cutter + 1) << 1 | uint(wall.faces_origin));
        }
    }
    return found;
}

#endif
