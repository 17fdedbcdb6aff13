#ifndef LAMBENT_SHADOWS_RECORDS_H
#define LAMBENT_SHADOWS_RECORDS_H

#include "render/base/denoise/records.h"

BEGIN_SHARED

// To save rays through transparent meshes, a coarse pass may trace those alone. The next does so only at their edges.
const uint shadow_role_whole = 0;
const uint shadow_role_coarse = 1;
const uint shadow_role_edges = 2;

struct ShadowRayParams {
    SignalShape shape;
    SignalShape coarse;
    uint rays;
    uint points;  // that each texel has of one set
    uint first_point;
    uint seed;
};

END_SHARED

#endif
