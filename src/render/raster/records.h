// What culling reads.
#ifndef LAMBENT_RASTER_RECORDS_H
#define LAMBENT_RASTER_RECORDS_H

#include "render/scene/batch_records.h"

BEGIN_SHARED

const uint max_planes = 18;
const uint pyramid_tile = 8;  // pixels along a texel of the pyramid's finest level
const uint max_pyramid_levels = 13;

struct Pyramid {
    uvec4 levels[max_pyramid_levels];  // width, height, first texel
    uint level_count;
};

const uint phase_only = 0;
const uint phase_early = 1;  // what will probably hide much
const uint phase_late = 2;   // the rest, unless the early phase hid it

struct Culling {
    vec4 planes[max_planes];  // in relative space, facing inwards
    Pyramid pyramid;
    uint plane_count;
    uint page_count;
    uint chunk_count;
    uint phase;
    uint has_history;
    uint uses_tasks;
    uint is_shadow;
    uint counter;         // which of the Counts it adds to
    float allowed_error;  // pixels
    uint keeps_one;       // instance of each batch, for a view that only makes pipelines
};

struct PyramidParams {
    uvec2 corner;  // of the view in the depth image
};

struct ExpandParams {
    uint group_count;
};

struct DrawParams {
    uint first_draw;
    uint culls_back_faces;
};

END_SHARED

#endif
