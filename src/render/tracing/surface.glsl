// Runs the material where a ray has hit: what raster/fragment.glsl is to a fragment.
#ifndef LAMBENT_TRACING_SURFACE_GLSL
#define LAMBENT_TRACING_SURFACE_GLSL

#include "render/csg/records.h"
#include "render/shading/triangle.glsl"
#include "render/tracing/backends/hit.glsl"
#include "render/tracing/targets.glsl"

#ifdef CUT
#include "render/csg/cutters.glsl"

#include "render/csg/cap_surface.glsl"
#endif

struct RaySurface {
    Hit hit;  // its eye is the ray's origin
    SurfaceOutput s;
    vec2 uv;
    bool is_front;
    bool is_hole;
    float area;    // of the triangle
    float margin;  // metres off the surface, from where a ray is sure not to find it again
};

Vertex pull_corner(RayTarget target, Streams streams, uint corner) {
    const uint index = ray_word(target.indices + corner);
    Vertex vertex = pull_vertex(streams, index, carried | carries_surface);
    if (has(ray_features, has_displaced) && target.positions != 0) {
        vertex.position = ray_vec3(target.positions + 3 * index);
        vertex.normal = ray_vec3(target.normals + 3 * index);
    }
    return vertex;
}

// Along the world's axes, from the instance's origin.
mat3 corners_of(RayHit point) {
    const Instance instance = instance_at(point.slot);
    const Streams streams = geometries[instance.geometry].streams;
    mat3 corners;
    for (uint i = 0; i < 3; ++i)
        corners[i] = pull_corner(ray_targets[point.slot], streams, 3 * point.triangle + i).position;
    return instance.axes * corners;
}

// Relative.
vec3 position_of(RayHit point) {
    return corners_of(point) * vec3(1.0 - point.weights.x - point.weights.y, point.weights) +
           relative_translation(instance_at(point.slot));
}

bool faces_ray(RayHit point, Ray ray) {
    const mat3 corners = corners_of(point);
    return (dot(cross(corners[1] - corners[0], corners[2] - corners[0]), ray.direction) < 0.0) !=
           has(instance_at(point.slot).material, instance_mirrored);
}

// The ray's cone is that many metres wide at the hit, which chooses the levels of textures (Akenine-Möller et al.
// 2019).
RaySurface surface_at(Ray ray, RayHit found, float width) {
    const Instance instance = instance_at(found.slot);
    const Streams streams = geometries[instance.geometry].streams;
    const RayTarget target = ray_targets[found.slot];
    const TrianglePoint point =
        interpolate(instance, pull_corner(target, streams, 3 * found.triangle),
                    pull_corner(target, streams, 3 * found.triangle + 1),
                    pull_corner(target, streams, 3 * found.triangle + 2), found.weights, ray.direction);
    SurfaceInput i = point.i;
    RaySurface at;
    at.hit = point.hit;
    at.is_front = point.is_front;
    at.area = 0.5 * length(point.face);
    // Rounding grows with each of these (Wächter and Binder 2019).
    at.margin = 1e-6 * max_of(abs(point.offset) + abs(relative_translation(instance)) + abs(ray_space_shift()) +
                              abs(point.edges[0]) + abs(point.edges[1]));

    const float seen_area = max(abs(dot(point.face, ray.direction)), 1e-30);
    float uv_footprint = width == 0.0 ? 0.0 : width * sqrt(abs(determinant(point.uv_steps)) / seen_area);
    bool is_cut_away_here = false;
#ifdef CUT
    is_cut_away_here = has(target.flags, target_cut) && is_cut_away(instance.cut & cut_set_bits, at.hit.position);
    if (found.wall != 0) {
        at.is_front = has(found.wall, 1);
        move_to_cap(instance.cut, Wall(found.distance, (found.wall >> 1) - 1, at.is_front), ray, at.hit, i);
        at.hit.pixel = pixel_at(at.hit.position);
        at.margin = 32.0 * at.margin + 2e-6 * found.distance;
        uv_footprint = has(instance.cut, cut_mapped) ? width : 0.0;
    }
#endif
    at.uv = i.uv;
    at.s = plain_surface(i.tbn);
    const bool is_kept = run_surfaces(at.hit, uv_footprint, at.is_front, i, at.s);
    // One that was made from derivatives has no length here.
    if (!(dot(at.s.normal, at.s.normal) > 0.0)) at.s.normal = i.worldNormal;
    at.is_hole =
        is_cut_away_here || !is_kept ||
        (has_layer(material_of(at.hit), layer_mask) && at.s.alpha < materials[material_of(at.hit)].alpha_cutoff);
    at.s.alpha = has_layer(material_of(at.hit), layer_blend) ? saturate(at.s.alpha) : 1.0;
    at.s.unlit = at.s.unlit || has(instance.material, instance_unlit);
    return at;
}

// A ray that goes on from a surface, on either side.
Ray leave(RaySurface at, vec3 direction) {
    const float side = dot(direction, at.hit.face_normal) < 0.0 ? -1.0 : 1.0;
    return Ray(at.hit.position + side * at.margin * at.hit.face_normal, direction);
}

#endif
