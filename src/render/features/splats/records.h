#ifndef LAMBENT_SPLATS_RECORDS_H
#define LAMBENT_SPLATS_RECORDS_H

#include "render/base/shared.h"

BEGIN_SHARED

const uint splat_tile_side = 8;  // pixels
const uint radix = 256;
const uint no_key = ~0u;  // of what is culled

// A cloud's buffer is words. Each splat has its position, its colour and opacity as halves, and then, unless it is a
// disc, its scale, its rotation as four 16-bit fractions, and its harmonics.
const uint disc_words = 5;
const uint gaussian_words = 10;

const uint splats_are_discs = 1u << 0;
const uint splats_are_linear = 1u << 1;
const uint splats_are_antialiased = 1u << 2;

struct SplatCopy {
    mat3 axes;
    vec3 translation;  // relative
    vec4 eye;          // in the cloud's own space: a point, or with w at 0 a direction towards it
    vec4 tint;
    float disc_radius;  // metres
    uint owner;
};

struct ProjectParams {
    uint count;  // of splats in this piece of the cloud
    uint copies;
    uint first;  // among all that are projected
    uint stride;
    float density;  // the view's pixels along one of the picture's
};

// A projected splat is in three buffers, since a device may bind only 128 MB of each.
struct SplatPlace {
    vec2 center;    // pixels
    uvec2 corners;  // the first and the last tile that it touches, each as x and y in 16 bits
};

struct SplatShape {
    vec3 falloff;  // the logarithm to base 2 of its weight is xx, xy and yy times these
    float depth;
};

struct SplatPaint {
    uvec2 color;  // sRGB and opacity, as halves. A disc's opacity is negative.
    uint owner;
};

// Each invocation takes one chunk of the pairs, in order. So the sort is stable, and needs no atomics.
struct SortParams {
    uint chunk;  // pairs
    uint stage;  // which count holds; 0 for the one here
    uint count;
    uint shift;  // of the digit
    uint capacity;
    uint least_level;
    uvec2 tiles;
};

struct CompositeParams {
    float gain;
    float eye_dome;
    float density;
};

// Which pixels a composite takes.
const uint take_opaque = 0;
const uint take_clear = 1;
const uint take_depth = 2;

END_SHARED

#endif
