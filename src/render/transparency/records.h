#ifndef LAMBENT_TRANSPARENCY_RECORDS_H
#define LAMBENT_TRANSPARENCY_RECORDS_H

#include "render/common/shared.h"

BEGIN_SHARED

// From this alpha up, a blended surface is drawn as an opaque one.
const float solid_alpha = 0.998f;

// Depths are first cut this finely. Those that anything lies in then share the volume's slices.
const uint virtual_slices = 8192;
const uint warp_group_size = 128;
const float extinction_scale = 4096.0f;  // to fixed point

// The volume's voxels lie row by row, then slice by slice.
struct Volume {
    uvec2 size;  // cells
    uint slices;
    vec2 cell;  // pixels
    vec2 cells_per_pixel;
    vec2 last_place;  // just short of the last cell
    // A float's bits rise as its logarithm does. A virtual slice is (the bits of (depth + offset) - first) * scale.
    float offset;
    int first;
    float scale;
};

END_SHARED

#endif
