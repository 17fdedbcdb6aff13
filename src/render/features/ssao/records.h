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
    // The light from around: the sky, as these parts of its atlas have it blurred and as irradiance, and what is the
    // same all round.
    vec4 sky_place;
    vec4 irradiance_place;
    vec2 sky_turn;
    float sky_scale;
    float even_light;
};

END_SHARED

#endif
