#ifndef LAMBENT_TRACING_BACKENDS_CELLS_GLSL
#define LAMBENT_TRACING_BACKENDS_CELLS_GLSL

#include "render/tracing/backends/records.h"

layout(set = 0, binding = 42) uniform BvhBlock {
    BvhGlobals bvh;
};

layout(buffer_reference, buffer_reference_align = 16) buffer CellPairs {
    uint64_t at[cell_words / 2];
};

CellPairs cell_address(uint index) {
    return CellPairs(bvh.cells + uint64_t(index) * (4 * cell_words));
}

// A CPU gathers two words in the time of one.
Cell cell_at(uint index) {
    const uint64_t pairs[cell_words / 2] = cell_address(index).at;
    Cell cell;
    for (uint i = 0; i < cell_words / 2; ++i) {
        cell.words[2 * i] = uint(pairs[i]);
        cell.words[2 * i + 1] = uint(pairs[i] >> 32);
    }
    return cell;
}

uint type_of(Cell cell) {
    return cell.words[cell_tag] >> cell_type_shift;
}

vec3 vec3_in(Cell cell, uint word) {
    return uintBitsToFloat(uvec3(cell.words[word], cell.words[word + 1], cell.words[word + 2]));
}

uvec2 triangles_in(Cell cell) {
    return uvec2(cell.words[cell_link], cell.words[cell_tag] & ((1u << cell_type_shift) - 1));
}

#endif
