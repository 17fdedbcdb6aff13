#ifndef LAMBENT_VISIBILITY_RECORDS_H
#define LAMBENT_VISIBILITY_RECORDS_H

#include "render/base/shared.h"

BEGIN_SHARED

const uint shading_tile = 8;  // pixels

// The pixels that are shaded.
struct ShadingParams {
    uvec2 corner;
    uvec2 size;
};

END_SHARED

#endif
