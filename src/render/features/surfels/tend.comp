#version 460
// Takes in what was traced, frees the surfels that are gone or long unseen, and rejuvenates those whose light changed.
#define FIELD_ACCESS
#include "render/base/compute.glsl"
#include "render/features/surfels/pool.glsl"
#include "render/shading/inputs/surfels.glsl"

layout(local_size_x = 64) in;

layout(set = 2, binding = 0) buffer TracedBlock {
    Surfel traced[];  // a key says that there is news, and a negative age that the surface has gone
};
layout(set = 2, binding = 1) readonly buffer DisturbanceBlock {
    Disturbance disturbances[];
};
layout(push_constant, scalar) uniform ParamBlock {
    TendParams params;
};

void main() {
    const uint index = thread_index();
    if (index >= field.capacity || surfels[index].key == 0) return;
    if (traced[index].key != 0) surfels[index] = traced[index];
    traced[index].key = 0;

    if (surfels[index].age < 0.0 || stamps[index] + surfel_lifetime < field.frame) {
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
