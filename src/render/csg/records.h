#ifndef LAMBENT_CSG_RECORDS_H
#define LAMBENT_CSG_RECORDS_H

#include "render/base/shared.h"

BEGIN_SHARED

// Those of CutterShape, in its order. Each shader of a custom shape has a number from the last on.
const uint shape_plane = 0;
const uint shape_box = 1;
const uint shape_sphere = 2;
const uint shape_capsule = 3;
const uint shape_cylinder = 4;
const uint shape_custom = 5;

struct Cutter {
    mat4x3 local_from_relative;
    vec3 half_size;  // of a round shape, x is the radius and y half the straight part; a plane lies at -y
    uint shape;
    uint subtracts;
    uint material;  // that holds a custom shape's parameters
};

// An instance's `cut` says which set of cutters cuts it. The rest is for caps.
const uint cut_set_bits = 255;
const uint cut_wall_shift = 8;  // which of the walls in one stretch of the solid this copy shows
const uint cut_wall_bits = 3;
const uint cut_two_sided = 1u << 10;  // walls that face away count too
const uint cut_mapped = 1u << 11;     // the cap has a material of its own, and so gets texture coordinates
const uint cut_solid_shift = 12;      // the faces of one number bound one solid
const uint max_solids = 1u << (32 - cut_solid_shift);

// The pixels of a view that may show caps. Each keeps the receivers' nearest faces, in words of 64 bits.
struct CapRegion {
    uvec2 view_corner;  // these two are in the target
    uvec2 corner;
    uvec2 size;
    uint layers;    // a pixel has one word more, which tells that they did not suffice
    float nearest;  // the least depth that the view draws
    uint shortage;  // the bit that tells of a pixel which had no room, if any does
};

const uint shortage_of_layers = 1u << 0;
const uint shortage_of_memory = 1u << 1;  // more layers would not fit a region of that size

END_SHARED

#endif
