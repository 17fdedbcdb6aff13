#ifndef LAMBENT_PATH_TRACING_RECORDS_H
#define LAMBENT_PATH_TRACING_RECORDS_H

#include "render/base/shared.h"

BEGIN_SHARED

struct PathParams {
    uint first_sample;
    uint bounces;
    float clamp;
    float near;
    float far;
    float lens_radius;
    float focus;
    float pixel_width;  // over which samples are spread
    uint culls_back_faces;
};

END_SHARED

#endif
