// The light in a view. Positions are relative, and all light is already exposed.
#ifndef LAMBENT_LIGHTING_RECORDS_H
#define LAMBENT_LIGHTING_RECORDS_H

#include "render/shadows/records.h"

BEGIN_SHARED

// Specialisation constant 4 says which of these there are.
const uint source_sky = 1u << 0;
const uint source_suns = 1u << 1;
const uint source_sun_shadows = 1u << 2;
const uint source_lamps = 1u << 3;

const uint sky_level_count = 9;

struct Lighting {
    vec4 sky_levels[sky_level_count];
    vec3 ambient;
    float sky_scale;
    float exposure;
    uint sun_count;
    uint lamp_count;
};

struct Sun {
    vec3 direction;  // to it
    vec3 illuminance;
    SunShadow shadow;
};

// A point or a spot.
struct Lamp {
    vec3 position;
    float inverse_range_squared;
    vec3 intensity;
    vec4 cone;  // its dot product with (the direction to the lamp, 1) is 0 at the rim and 1 at the inner angle
};

END_SHARED

#endif
