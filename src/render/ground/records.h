#ifndef LAMBENT_GROUND_RECORDS_H
#define LAMBENT_GROUND_RECORDS_H

#include "render/common/shared.h"

BEGIN_SHARED

const uint ground_sky_stride = 4;  // pixels each way that share their rays to the sky

struct GroundParams {
    uvec2 size;  // of the image that is traced
    uint stride;
    float height;  // relative
    uint draws;
    uint seed;
    float sky_turn;
    uint lamp_count;
    uint slot_count;
    float opacity;
};

END_SHARED

#endif
