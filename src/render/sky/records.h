#ifndef LAMBENT_SKY_RECORDS_H
#define LAMBENT_SKY_RECORDS_H

#include "render/common/shared.h"

BEGIN_SHARED

const uint sky_level_count = 9;

// Where the levels of a prefiltered panorama lie in an atlas, as prefilter.h has it.
struct SkyLevels {
    vec4 places[sky_level_count];
};

struct BackgroundParams {
    float scale;
    float turn;  // in whole turns
    vec3 to_sun;
    vec3 sun_radiance;  // zero unless the sky shows the sun's disc
    float exposure;
    uint material;  // that holds the parameters of a user's shader
};

const float sun_radius = 0.00465f;  // radians

END_SHARED

#endif
