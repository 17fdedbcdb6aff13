#ifndef LAMBENT_MOTION_BLUR_RECORDS_H
#define LAMBENT_MOTION_BLUR_RECORDS_H

#include "render/base/shared.h"

BEGIN_SHARED

const uint streak_tile = 32;  // pixels; no streak reaches further than this to either side

struct StreakParams {
    mat4 past_from_clip;
    vec2 size;  // of the picture
    vec2 jitter;
    float shutter;  // in frames
};

END_SHARED

#endif
