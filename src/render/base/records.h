#ifndef LAMBENT_BASE_RECORDS_H
#define LAMBENT_BASE_RECORDS_H

#include "render/base/shared.h"

BEGIN_SHARED

const uint ray_group_size = 64;

// Samples come in epochs. The first has so many, and each of the others as many as all before it.
const uint first_epoch = 8;

// Work that the device counts out for a pass that traces.
struct Dispatch {
    uvec3 groups;
    uvec3 threads;
    uint count;
};

// What the device counts in a frame, for FrameStats.
struct Counts {
    uint instances;
    uint triangles;
    uint draws;
    uint csg_overflows;
    uint csg_shortages;
    uint marched_reflections;
    uint queued_reflections;
    uint missed_reflections;  // by the march
    uint surfels;
};

// In the order of Tonemap.
const uint tonemap_neutral = 0;
const uint tonemap_aces = 1;
const uint tonemap_agx = 2;
const uint tonemap_none = 3;

// In the order of Encoding.
const uint encoding_srgb = 0;
const uint encoding_gamma22 = 1;

struct PasteParams {
    uint first_row;
    uint row_count;
    float gain;
    float least_alpha;
};

// How bloom is mixed into a picture.
struct GlowParams {
    float share;
    vec4 region;  // the offset and size of the picture in the glow's image, in UVs
};

// The pixels of a square of this side converge together.
const uint convergence_tile = 8;
const float error_scale = 16384.0f;  // to fixed point, so that a sum does not depend on its order

struct ConvergenceParams {
    float sum_to_mean;
    uint samples;
    uint earlier_samples;  // at the last test; 0 if this is the first
    float tile_noise;      // a tile with less error is finished
};

struct ConvergenceTotals {
    uint unfinished_tiles;
    uint covered_tiles;
    uint error;  // of those, summed
};

END_SHARED

#ifndef __cplusplus
Dispatch dispatch_for(uint count) {
    const uint groups = (count + ray_group_size - 1) / ray_group_size;
    const uvec3 rows = uvec3(min(groups, 32768), (groups + 32767) / 32768, 1);
    return Dispatch(rows, rows * uvec3(ray_group_size, 1, 1), count);
}
#endif

#endif
