#ifndef LAMBENT_TRANSPARENCY_VOLUME_GLSL
#define LAMBENT_TRANSPARENCY_VOLUME_GLSL

#include "render/base/math.glsl"
#include "render/features/transparency/records.h"

layout(set = 2, binding = 4) uniform VolumeBlock {
    Volume volume;
};

// With a fraction, and not yet held to the range.
float virtual_slice(float depth) {
    return float(floatBitsToInt(max(depth + volume.offset, 0.0)) - volume.first) * volume.scale;
}

uint whole_slice(float slice) {
    return whole(clamp(slice, 0.0, virtual_slices - 1.0));
}

uint voxel_at(uvec2 cell, uint slice) {
    cell -= volume.corner;
    return (slice * volume.size.y + cell.y) * volume.size.x + cell.x;
}

#endif
