// What the passes of the sort and the binning share. Each chunk has a row of counters, and a last row has their totals.
#ifndef LAMBENT_SPLATS_SORT_GLSL
#define LAMBENT_SPLATS_SORT_GLSL

#include "render/base/compute.glsl"
#include "render/features/splats/records.h"

layout(set = 2, binding = 0) buffer CounterBlock {
    uint counts[8];  // of the pairs, at each stage
    uint bin_shift;  // a bin is so many doublings of a tile
    uint totals[radix];
    uint counters[];
};
layout(set = 2, binding = 1) readonly buffer SourceBlock {
    uvec2 source[];  // keys, and the splats that they are of
};
layout(push_constant, scalar) uniform ParamBlock {
    SortParams params;
};

uint pair_count() {
    return params.stage == 0 ? params.count : counts[params.stage];
}

// Its first pair, and the one after its last.
uvec2 range_of(uint chunk) {
    return min(uvec2(chunk, chunk + 1) * params.chunk, pair_count());
}

uint digit_of(uint key) {
    return (key >> params.shift) % radix;
}

// The sizes of bin that are tried. At the last, one bin covers any view.
const uint level_count = 8;
uint shift_at(uint level) {
    return level + 1 < level_count ? level : 16;
}

// The first and the last bin that a splat touches.
uvec4 bins_of(SplatPlace place, uint shift) {
    return (uvec4(place.corners.x, place.corners.x >> 16, place.corners.y, place.corners.y >> 16) & 0xffff) >> shift;
}

uint bin_number(uvec2 bin, uint shift) {
    return bin.y * (((params.tiles.x - 1) >> shift) + 1) + bin.x;
}

#endif
