#ifndef LAMBENT_PATH_TRACING_RECORDS_H
#define LAMBENT_PATH_TRACING_RECORDS_H

#include "render/tracing/transport/records.h"

BEGIN_SHARED

const uint counting_stride = 4;  // each way, between the pixels whose rays are counted

struct PathParams {
    uint first_sample;
    uint bounces;
    float clamp;
    RayCamera camera;
};

END_SHARED

#endif
