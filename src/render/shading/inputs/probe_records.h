#ifndef LAMBENT_SHADING_INPUTS_PROBE_RECORDS_H
#define LAMBENT_SHADING_INPUTS_PROBE_RECORDS_H

#include "render/base/panorama/records.h"

BEGIN_SHARED

// They are listed by falling priority.
struct Probe {
    mat3 box_from_relative;  // a rotation
    vec3 center;
    vec3 half_size;
    vec3 eye;         // where its picture was taken
    float fade_rate;  // per metre outside the box
    float scale;
    uint ends_priority;  // if not 0, the next has a lower one
    SkyLevels levels;
};

END_SHARED

#endif
