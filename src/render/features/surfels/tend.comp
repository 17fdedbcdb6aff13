#version 460
// Takes in what was traced, frees the surfels that are gone or long unseen, and rejuvenates those whose light changed.
#define FIELD_ACCESS
#include "render/base/compute.glsl"
#include "render/features/surfels/pool.glsl"
#include "render/shading/inputs/surfels.glsl"

layout(local_size_x = 64) in;

layout(set = 2, binding = 1) readonly buffer DisturbanceBlock {
    Disturbance disturbances[];
};
layout(push_constant, scalar) uniform ParamBlock {
    TendParams params;
};

void main() {
    const uint index = thread_index();
    if (index >= field.capacity || surfels[index].key == 0) return;
    if (notes[index].traced.key != 0) surfels[index] = notes[index].traced;
    notes[index].traced.key = 0;

    if (surfels[index].age < 0.0 || notes[index].stamp + surfel_lifetime < field.frame) {
        buckets[surfels[index].bucket] = 0;
        surfels[index].key = 0;
        return;
    }
    const vec3 position = surfels[index].position;
    for (uint i = 0; i < params.disturbances; ++i) {
        if (position == clamp(position, disturbances[i].low, disturbances[i].high))
            surfels[index].age = min(surfels[index].age, 0.5);
    }
}
