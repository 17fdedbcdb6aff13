#ifndef LAMBENT_BLOOM_RECORDS_H
#define LAMBENT_BLOOM_RECORDS_H

#include "render/base/shared.h"

BEGIN_SHARED

struct BloomParams {
    vec2 step;    // from one pixel of the target to the next, in the source's UVs
    vec2 reach;   // of the four taps from the middle, in UVs
    float share;  // of the result; the target keeps the rest
};

END_SHARED

#endif
