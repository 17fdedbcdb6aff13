#ifndef LAMBENT_INDIRECT_RECORDS_H
#define LAMBENT_INDIRECT_RECORDS_H

#include "render/base/denoise/records.h"
#include "render/base/records.h"

BEGIN_SHARED

// One shader does all of these, because it is slow to compile.
const uint job_diffuse = 0;
const uint job_specular = 1;  // for the texels of a queue
const uint job_glass = 2;

struct GatherParams {
    SignalShape shape;
    uint job;
    uint first_sample;
    uint sample_count;
    uint shades_hits;  // else they only hide the sky
    uint is_still;
    uint max_crossings;
    float lift;  // pixels off a surface, which may have been drawn at a coarser level than rays see
    vec3 miss_above;
    vec3 miss_below;
    // For the march.
    uint budget;
    uint steps;
    float thickness;
    float distance;
};

END_SHARED

#endif
