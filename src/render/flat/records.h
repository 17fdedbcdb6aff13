// 2D lights. Positions are relative, in the world's XY plane, and all light is already exposed.
#ifndef LAMBENT_FLAT_RECORDS_H
#define LAMBENT_FLAT_RECORDS_H

#include "render/common/shared.h"

BEGIN_SHARED

// Its shadow map is a row of texels that runs once around it, anticlockwise from -X. Each holds the bits of 1 over the
// distance to the nearest occluder, so that none is 0 and an atomic maximum draws one.
struct FlatLight {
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
struct FlatLighting {
    vec3 ambient;
    vec2 corner;
    vec2 cells_per_unit;
    uint word_count;  // of a cell
};

const uint flat_grid_side = 48;

struct Segment {
    vec2 from;
    vec2 to;
    uint is_one_sided;  // it then blocks only a light on its left
};

struct SegmentParams {
    uint segment_count;
    uint light_count;
};

const uint segments_per_group = 64;

END_SHARED

#endif
