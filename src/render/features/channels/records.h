#ifndef LAMBENT_CHANNELS_RECORDS_H
#define LAMBENT_CHANNELS_RECORDS_H

#include "render/base/view/lens_records.h"

BEGIN_SHARED

struct PosedLens {
    Lens lens;
    mat3 axes;    // right, down and forward
    vec3 origin;  // relative
    uint perspective;
};

struct ChannelParams {
    PosedLens camera;
    PosedLens past;
    uvec2 size;  // of this band of rows
    uint first_row;
    float near;
    float far;
    uint culls_back_faces;
    uint hidden_capacity;
};

// What every channel needs. All zero where nothing is.
struct ChannelSample {
    float depth;
    uint slot;      // one more than the instance's
    uint material;  // in the material table
};

// What only some do, and which takes the material to be run. It is not written where nothing is.
struct SurfaceSample {
    vec3 normal;
    vec3 position;  // relative
    vec3 albedo;
    vec2 uv;
    vec2 motion;
};

// An instance that a pixel would show, but for those before it.
struct HiddenSurface {
    uint pixel;  // of the band
    uint slot;
};

END_SHARED

#endif
