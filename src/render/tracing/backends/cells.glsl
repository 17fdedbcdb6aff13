#ifndef LAMBENT_TRACING_BACKENDS_CELLS_GLSL
#define LAMBENT_TRACING_BACKENDS_CELLS_GLSL

#include "render/tracing/backends/records.h"

layout(set = 0, binding = 42) uniform BvhBlock {
    BvhGlobals bvh;
};

#ifndef CELL_ACCESS
#define CELL_ACCESS readonly
#endif

// Two words. A CPU gathers them in the time of one, if they are one 64-bit integer.
#ifdef LACKS_ADDRESSES
#define Pair uvec2
#define pack_pair(words) (words)
#define unpack_pair(pair) (pair)
struct CellPairs {
    Pair at[cell_words / 2];
};
layout(set = 0, binding = 48) CELL_ACCESS buffer CellBlock {
    CellPairs cells[];
};
#define cell_pairs(index) cells[index].at
#else
#define Pair uint64_t
#define pack_pair packUint2x32
#define unpack_pair(pair) uvec2(pair, pair >> 32)
layout(buffer_reference, buffer_reference_align = 16) CELL_ACCESS buffer CellPairs {
    Pair at[cell_words / 2];
};
#define cell_pairs(index) CellPairs(packUint2x32(bvh.cells) + uint64_t(index) * (4 * cell_words)).at
#endif

Cell cell_at(uint index) {
    const Pair pairs[cell_words / 2] = cell_pairs(index);
    Cell cell;
    for (uint i = 0; i < cell_words / 2; ++i) {
        const uvec2 words = unpack_pair(pairs[i]);
        cell.words[2 * i] = words.x;
        cell.words[2 * i + 1] = words.y;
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
