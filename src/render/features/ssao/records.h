#ifndef LAMBENT_SSAO_RECORDS_H
#define LAMBENT_SSAO_RECORDS_H

#include "render/base/shared.h"

BEGIN_SHARED

struct SsaoParams {
    float radius;  // metres
    float bias;
    float intensity;
    vec2 noise;  // moves the pattern on from frame to frame
    int stride;  // pixels along a texel
    uint slices;
};

END_SHARED

#endif
