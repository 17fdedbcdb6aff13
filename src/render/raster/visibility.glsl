// Whether a view can see a box: an instance's, or a meshlet's.
#ifndef LAMBENT_RASTER_VISIBILITY_GLSL
#define LAMBENT_RASTER_VISIBILITY_GLSL

#include "render/raster/records.h"
#include "render/scene/scene.glsl"

layout(set = 2, binding = 0) uniform CullingBlock {
    Culling culling;
};
layout(set = 2, binding = 1) readonly buffer PyramidBlock {
    float pyramid[];
};

// In relative space.
struct Box {
    vec3 center;
    mat3 half_axes;
};

Box place_box(Instance instance, vec3 center, vec3 half_size) {
    const mat3 axes = instance.axes;
    mat3 half_axes = mat3(axes[0] * half_size.x, axes[1] * half_size.y, axes[2] * half_size.z);
    if (instance.reach > 0.0) {
        const vec3 size = abs(half_axes[0]) + abs(half_axes[1]) + abs(half_axes[2]) + instance.reach;
        half_axes = mat3(size.x, 0.0, 0.0, 0.0, size.y, 0.0, 0.0, 0.0, size.z);
    }
    return Box(axes * center + relative_translation(instance), half_axes);
}

bool is_in_frustum(vec3 center, float radius) {
    float least = radius;
    for (uint i = 0; i < culling.plane_count; ++i)
        least = min(least, dot(culling.planes[i], vec4(center, 1.0)) + radius);
    return least >= 0.0;
}

bool is_in_frustum(Box box) {
    float least = 0.0;
    for (uint i = 0; i < culling.plane_count; ++i) {
        const vec4 plane = culling.planes[i];
        // The last term allows for rounding, which could lose a flat box that lies in the plane.
        least = min(least, dot(plane, vec4(box.center, 1.0)) + dot(abs(plane.xyz * box.half_axes), vec3(1.0)) +
                               1e-6 * abs(plane.w));
    }
    return least >= 0.0;
}

// The pixels whose centres a box may cover, and how near it comes.
struct Footprint {
    ivec2 first;
    ivec2 last;
    float depth;     // as the depth buffer has it
    float distance;  // clip space's w; 0 if the box reaches behind the eye
};

Footprint footprint_of(Box box, float padding) {
    const vec4 center = view.clip_from_relative * vec4(box.center, 1.0);
    const mat3x4 axes = mat3x4(view.clip_from_relative) * box.half_axes;
    const float distance = center.w - abs(axes[0].w) - abs(axes[1].w) - abs(axes[2].w);
    if (distance <= 1e-4 * abs(center.w)) return Footprint(ivec2(0), ivec2(view.size) - 1, 1.0, 0.0);

    vec3 low = vec3(1e30);
    vec3 high = vec3(-1e30);
    [[dont_unroll]] for (uint i = 0; i < 8; ++i) {
        const vec4 corner = center + axes * (vec3(uvec3(i, i >> 1, i >> 2) & 1u) * 2.0 - 1.0);
        const vec3 point = corner.xyz * (1.0 / corner.w);
        low = min(low, point);
        high = max(high, point);
    }
    const float slack = padding + 1.0 / 16.0;  // the rasteriser snaps vertices to a grid at least this fine
    const vec2 first = ceil((0.5 * low.xy + 0.5) * view.size - 0.5 - slack);
    const vec2 last = floor((0.5 * high.xy + 0.5) * view.size - 0.5 + slack);
    return Footprint(ivec2(clamp(first, vec2(0.0), view.size)), ivec2(clamp(last, vec2(-1.0), view.size - 1.0)),
                     high.z * 1.0001, distance);
}

bool is_empty(Footprint footprint) {
    return any(greaterThan(footprint.first, footprint.last));
}

// Looks at the finest level of the pyramid in which the footprint spans no more than five texels each way.
bool is_occluded(Footprint footprint) {
    const uvec2 first = uvec2(footprint.first) / pyramid_tile;
    const uvec2 last = uvec2(footprint.last) / pyramid_tile;
    const uvec2 span = last - first;
    const uint level = min(uint(max(findMSB(max(span.x, span.y)) - 1, 0)), culling.pyramid.level_count - 1);
    const uvec4 place = culling.pyramid.levels[level];
    for (uint y = first.y >> level; y <= last.y >> level; ++y) {
        for (uint x = first.x >> level; x <= last.x >> level; ++x) {
            if (pyramid[place.z + y * place.x + x] <= footprint.depth) return false;
        }
    }
    return true;
}

#endif
