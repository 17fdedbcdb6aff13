// The rays' part of descriptor set 0.
#ifndef LAMBENT_TRACING_TARGETS_GLSL
#define LAMBENT_TRACING_TARGETS_GLSL

#include "render/tracing/backends/words.glsl"
#include "render/tracing/records.h"

layout(constant_id = 109) const uint ray_features = 0;

layout(set = 0, binding = 41) readonly buffer RayTargetBlock {
    RayTarget ray_targets[];
};

// A displaced mesh has them after its normals: in the world, from each vertex to where it was.
uint travels_of(RayTarget target) {
    return 2 * target.normals - target.positions;
}

// From relative space to ray space.
vec3 ray_space_shift() {
    precise vec3 shift = (view.origin_high - ray_globals.origin_high) + (view.origin_low - ray_globals.origin_low);
    return shift;
}

#endif
