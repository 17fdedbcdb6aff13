#ifndef LAMBENT_TAA_RECORDS_H
#define LAMBENT_TAA_RECORDS_H

#include "render/base/shared.h"

BEGIN_SHARED

struct TaaParams {
    mat4 past_from_clip;  // from this frame's clip space, with its jitter, to the last one's, without
    vec2 size;            // of the result
    vec2 jitter;          // of the view's pixels
    float gain;           // from the last frame's exposure to this one's; 0 with no history
    uint light_changes;   // whether a light or a shadow may have moved
};

END_SHARED

#endif
