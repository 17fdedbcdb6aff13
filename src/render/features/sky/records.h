#ifndef LAMBENT_SKY_RECORDS_H
#define LAMBENT_SKY_RECORDS_H

#include "render/base/shared.h"

BEGIN_SHARED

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
