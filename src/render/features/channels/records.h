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
    uint hidden_capacity;  // 0 unless hidden surfaces are wanted
};

// All zero where nothing is.
struct ChannelSample {
    float depth;
    vec3 normal;
    vec3 position;  // relative
    vec3 albedo;
    uint slot;      // one more than the instance's
    uint material;  // in the material table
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
