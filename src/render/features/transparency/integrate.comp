#version 460
// Turns a cell's extinctions into the share of light that gets past all the slices before each.
#include "render/base/compute.glsl"
#include "render/features/transparency/volume.glsl"

layout(local_size_x = 64) in;

layout(constant_id = 0) const bool is_tinted = false;

layout(set = 2, binding = 0) buffer VoxelBlock {
    uint voxels[];  // each ends as a float, or as three with one exponent
};

// Deeper layers all weigh the same, which is still more than nothing.
const float deepest = 9.0;

void main() {
    const uint cells = volume.size.x * volume.size.y;
    const uint channel = cells * volume.slices;
    if (thread_index() >= cells) return;
    vec3 sum = vec3(0.0);
    for (uint at = thread_index(); at < channel; at += cells) {
        const vec3 passing = exp(-min(sum / extinction_scale, deepest));
        sum += is_tinted ? vec3(voxels[at], voxels[at + channel], voxels[at + 2 * channel]) : vec3(voxels[at]);
        voxels[at] = is_tinted ? pack_rgb9e5(passing) : floatBitsToUint(passing.x);
    }
}
