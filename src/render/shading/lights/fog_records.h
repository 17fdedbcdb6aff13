#ifndef LAMBENT_SHADING_LIGHTS_FOG_RECORDS_H
#define LAMBENT_SHADING_LIGHTS_FOG_RECORDS_H

#include "render/base/shared.h"

BEGIN_SHARED

// Over a distance d, what gets through is saturate(linear.x - linear.y d) exp(-extinction.x d - extinction.y d^2).
struct Fog {
    vec3 color;
    vec2 linear;
    vec2 extinction;
};

struct HeightFog {
    vec3 color;
    float log_density;  // at the view's origin
    float falloff;
    float anisotropy;
    float ambient;
    float distance;
    uint steps;
    float dither;  // 0 to 1; it differs from sample to sample
};

END_SHARED

#endif
