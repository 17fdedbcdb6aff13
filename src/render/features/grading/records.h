#ifndef LAMBENT_GRADING_RECORDS_H
#define LAMBENT_GRADING_RECORDS_H

#include "render/base/shared.h"

BEGIN_SHARED

// One stage of a colour table, among the entries of both.
struct TableStage {
    vec3 domain_min;
    int size;  // 0 if there is none
    vec3 domain_max;
    int first;
};

struct GradingParams {
    mat4 balance;  // from light to white-balanced light
    vec4 region;   // of the whole picture that the source shows: its corner and size, as shares
    TableStage curves;
    TableStage cube;
    float contrast;
    float saturation;
    float vignette;
    float least_alpha;
};

END_SHARED

#endif
