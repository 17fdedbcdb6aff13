// Finds triangles on any back end, before the alpha test and CSG.
#ifndef LAMBENT_TRACING_TRIANGLES_GLSL
#define LAMBENT_TRACING_TRIANGLES_GLSL

#include "render/tracing/backends/hit.glsl"
#include "render/tracing/targets.glsl"

// Each gives intersect(): the nearest triangle of those kinds between two distances in ray space, or else any.
#if defined(RAYS_QUERY)
#include "render/tracing/backends/query.glsl"
#elif defined(RAYS_PIPELINE)
#include "render/tracing/backends/pipeline.glsl"
#else
#include "render/tracing/backends/bvh.glsl"
#endif

const uint max_crossings = 256;

RayHit find_triangle(Ray ray, float near, float far, uint kinds, bool takes_any) {
    // A device may do anything with a ray that is not a number.
    if (!has(ray_features, kinds) || !(near < far && dot(abs(ray.origin) + abs(ray.direction), vec3(1.0)) < endless))
        return miss_at(far);
    return intersect(Ray(ray.origin + ray_space_shift(), ray.direction), near, far, kinds, takes_any,
                     has(ray_features, has_backed));
}

// Far enough not to find the same triangle again, nor its neighbour across an edge.
float just_past(float distance) {
    return max(distance * 1.000002, 1e-30);
}

#endif
