#ifndef LAMBENT_2D_RECORDS_H
#define LAMBENT_2D_RECORDS_H

#include "render/shading/inputs/light_2d_records.h"

BEGIN_SHARED

struct Segment {
    vec2 from;
    vec2 to;
    uint is_one_sided;  // it then blocks only a light on its left
};

struct SegmentParams {
    uint segment_count;
    uint light_count;
};

const uint segments_per_group = 64;

END_SHARED

#endif
