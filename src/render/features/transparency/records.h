#ifndef LAMBENT_TRANSPARENCY_RECORDS_H
#define LAMBENT_TRANSPARENCY_RECORDS_H

#include "render/base/shared.h"

BEGIN_SHARED

// From this alpha up, a blended surface is drawn as an opaque one.
const float solid_alpha = 0.998f;

// Depths are first cut this finely. Those that anything lies in then share the volume's slices.
const uint virtual_slices = 8192;
const uint warp_group_size = 128;
const float extinction_scale = 4096.0f;  // to fixed point

// The constant `variant` tells apart the uses of one shader.
const uint variant_has_glass = 1u << 0;  // the scene has, in view or not
const uint variant_traced_glass = 1u << 1;
const uint variant_tinted = 1u << 2;
const uint variant_coarse = 1u << 3;     // a fragment stands for a cell of the volume
const uint variant_half_rate = 1u << 4;  // or for two pixels each way
const uint variant_outer_only = 1u << 5;

// Which depth layers a pass takes.
const uint side_either = 0;
const uint side_behind_glass = 1;  // or beside it
const uint side_before_glass = 2;

// What the sums of a view's depth layers hold.
struct SumsParams {
    uint has_half_rate;
    uint has_additive;
};

// The volume's voxels lie row by row, then slice by slice.
struct Volume {
    // The cells of the view that it holds: those near any layer.
    uvec2 corner;
    uvec2 size;
    uint slices;
    vec2 cell;  // pixels
    vec2 cells_per_pixel;
    vec2 last_place;  // just short of the last cell
    // A float's bits rise as its logarithm does. A virtual slice is (the bits of (depth + offset) - first) * scale.
    float offset;
    int first;
    float scale;
    uint side;
    float snap;  // pixels by which a layer may lie elsewhere in another pass
};

const float blended_extinction_scale = 1048576.0f;  // for each halving of the light

END_SHARED

#endif
