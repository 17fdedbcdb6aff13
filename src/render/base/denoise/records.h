#ifndef LAMBENT_BASE_DENOISE_RECORDS_H
#define LAMBENT_BASE_DENOISE_RECORDS_H

#include "render/base/shared.h"

BEGIN_SHARED

// Texel t stands for the view's pixel stride * t. The layers lie one below another in the image.
struct SignalShape {
    uvec2 size;  // of a layer
    uint stride;
    uint layers;
};

struct ReprojectParams {
    mat4 past_clip_from_relative;
    vec4 past_depth;  // its dot product with (a relative position, 1)
    SignalShape shape;
    float gain;  // from the last frame's values to this one's
    float memory;
    float tolerance;
};

struct WaveletParams {
    SignalShape shape;
    int step;       // texels
    float falloff;  // a tap weighs exp(-falloff * its squared distance in steps)
};

END_SHARED

#endif
