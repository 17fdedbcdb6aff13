#ifndef LAMBENT_GROUND_RECORDS_H
#define LAMBENT_GROUND_RECORDS_H

#include "render/base/shared.h"

BEGIN_SHARED

const uint ground_sky_stride = 4;  // pixels each way that share their rays to the sky

struct GroundParams {
    uvec2 size;    // of the image that is traced
    uint stride;   // pixels in one of its texels
    float height;  // relative
    uint samples;
    uint seed;
    float opacity;
    float fade;
    float reflection;
    float roughness;
};

END_SHARED

#endif
