#ifndef LAMBENT_SHADOWS_RECORDS_H
#define LAMBENT_SHADOWS_RECORDS_H

#include "render/common/shared.h"

BEGIN_SHARED

const uint max_cascades = 4;

// A point of the sun's space lies at point * scale + offset: in the atlas's texels, and at that depth.
struct Cascade {
    vec3 scale;
    vec3 offset;
    float texel;      // metres
    float end;        // the camera's depth at which it has faded out
    float fade_rate;  // per metre
};

struct SunShadow {
    mat3 sun_from_relative;  // +Z is to the sun
    uint cascade_count;
    uint filter_radius;  // texels
    vec2 atlas_texel;    // in its UVs
    Cascade cascades[max_cascades];
};

END_SHARED

#endif
