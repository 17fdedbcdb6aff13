// 2D lights. Positions are relative, in the world's XY plane, and all light is already exposed.
#ifndef LAMBENT_SHADING_INPUTS_LIGHT_2D_RECORDS_H
#define LAMBENT_SHADING_INPUTS_LIGHT_2D_RECORDS_H

#include "render/base/shared.h"

BEGIN_SHARED

// Its shadow map is a row of texels that runs once around it, anticlockwise from -X. Each holds the bits of 1 over the
// distance to the nearest occluder, so that none is 0 and an atomic maximum draws one.
struct PlanarLight {
    vec2 position;
    float range;
    float falloff;
    vec3 color;
    float height;
    uint row;     // its first texel
    uint texels;  // 0 if it casts no shadows
    uint taps;
    uint stops;  // the places around the row that taps are taken at, evenly spaced
    float bias;
};

// A grid of cells, each with a bit for each light that reaches into it.
struct Lighting2d {
    vec3 ambient;
    vec2 corner;
    vec2 cells_per_unit;
    uint word_count;  // of a cell
};

const uint light_grid_2d_side = 48;

END_SHARED

#endif
