#ifndef LAMBENT_SHADING_LIGHTS_SHADOW_RECORDS_H
#define LAMBENT_SHADING_LIGHTS_SHADOW_RECORDS_H

#include "render/base/denoise/records.h"

BEGIN_SHARED

const uint max_cascades = 4;

// A point of the sun's space lies at point * scale + offset: in the atlas's texels, and at that depth.
struct Cascade {
    vec3 scale;
    vec3 offset;
    vec2 middle;      // of its tile
    float reach;      // from there, in texels
    float texel;      // metres
    float end;        // the camera's depth at which it has faded out
    float fade_rate;  // per metre
};

struct SunShadow {
    mat3 sun_from_relative;  // +Z is to the sun
    uint cascade_count;
    vec2 atlas_texel;  // in its UVs
    Cascade cascades[max_cascades];
};

// One map, which looks down the lamp's -Z; or six, in the order +X, -X, +Y, -Y, +Z, -Z.
struct LampShadow {
    mat3 lamp_from_relative;
    uint is_cube;
    float near;          // a depth in the map is this over the distance along the face's axis
    float focal_length;  // texels
    vec2 middles[6];     // of its tiles
};

const uint max_traced_lights = 8;

// The lights whose shadows are traced. Each has a layer of a signal.
struct TracedLights {
    SignalShape shape;
    uint lights[max_traced_lights];  // the suns are numbered first, and then the view's lamps
};

END_SHARED

#endif
