#version 460
// Finds where each pixel's ray meets its triangle, and shades that point.
#define HAS_LIGHTS
#include "render/base/compute.glsl"
#include "render/features/visibility/records.h"
#include "render/shading/shade.glsl"
#include "render/shading/triangle.glsl"

layout(local_size_x = shading_tile * shading_tile) in;

layout(set = 2, binding = 0) uniform usampler2D triangles;
layout(set = 2, binding = 1) uniform writeonly image2D color;
layout(push_constant, scalar) uniform ParamBlock {
    ShadingParams params;
};

// The weights of a triangle's second vertex and its third, where a ray meets its plane.
vec2 weights_along(Ray ray, vec3 corner, mat2x3 edges) {
    const vec3 across = cross(ray.direction, corner - ray.origin);
    const float area = dot(ray.direction, cross(edges[0], edges[1]));
    return vec2(-dot(across, edges[1]), dot(across, edges[0])) / (area == 0.0 ? endless : area);
}

void main() {
    // The invocations that a CPU runs together take a block of 4x2, which has fewer triangles than a row.
    const uint lane = index_in_group();
    const ivec2 place = (pixel_in_tiles(params.size, shading_tile) & ~7) +
                        ivec2(lane & 3 | lane >> 1 & 4, lane >> 2 & 1 | lane >> 3 & 6);
    if (any(greaterThanEqual(place, ivec2(params.size)))) return;
    const ivec2 pixel = ivec2(params.corner) + place;
    const uvec2 triangle = texelFetch(triangles, pixel, 0).xy;
    if (triangle.x == 0) return;

    const Instance instance = instance_at(triangle.x - 1);
    const Streams streams = geometries[instance.geometry].streams;
    const Vertex a = pull_vertex(streams, pool_word(triangle.y), carried | carries_surface);
    const Vertex b = pull_vertex(streams, pool_word(triangle.y + 1), carried | carries_surface);
    const Vertex c = pull_vertex(streams, pool_word(triangle.y + 2), carried | carries_surface);
    const vec3 corner = instance.axes * a.position + relative_translation(instance);
    const mat2x3 edges = instance.axes * mat2x3(b.position - a.position, c.position - a.position);

    const Ray ray = ray_through(pixel + 0.5);
    const vec2 weights = weights_along(ray, corner, edges);
    // The rasteriser snaps vertices, so the ray may just miss a sliver.
    const vec2 inside = max(weights, 0.0) / max(dot(max(weights, 0.0), vec2(1.0)), 1.0);
    TrianglePoint at = interpolate(instance, a, b, c, inside, normalize(ray.direction));
    at.hit.pixel = pixel + 0.5;

    const float uv_footprint =
        max(length(at.uv_steps * (weights_along(ray_through(pixel + vec2(1.5, 0.5)), corner, edges) - weights)),
            length(at.uv_steps * (weights_along(ray_through(pixel + vec2(0.5, 1.5)), corner, edges) - weights)));
    SurfaceOutput s = plain_surface(at.i.tbn);
    run_surfaces(at.hit, uv_footprint, at.is_front, at.i, s);
    s.unlit = s.unlit || has(instance.material, instance_unlit);
    imageStore(color, pixel, vec4(clamp(shade(at.hit, s, full_quality).light, 0.0, brightest), 1.0));
}
