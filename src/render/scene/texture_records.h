// How all textures lie in one image of half floats, on a device that has no texture array.
#ifndef LAMBENT_SCENE_TEXTURE_RECORDS_H
#define LAMBENT_SCENE_TEXTURE_RECORDS_H

#include "render/base/shared.h"

BEGIN_SHARED

// A pair is packed with x in the low 16 bits.
struct AtlasEntry {
    uint size;
    uint flags;
    uint corner;  // of the first level
    uint tail;    // of the second, which has the rest in a column on its right
};

const uint atlas_level_bits = 31;  // how many it has
const uint atlas_magnifies_linearly = 1u << 5;
const uint atlas_minifies_linearly = 1u << 6;
const uint atlas_blends_levels = 1u << 7;
const uint atlas_wrap_shift = 8;  // two bits for u and two for v, as Wrap has them
const uint atlas_anisotropy_shift = 12;

SHARED_FUNCTION uvec2 unpack_pair(uint pair) {
    return uvec2(pair & 0xffffu, pair >> 16);
}

SHARED_FUNCTION uvec2 corner_of(AtlasEntry entry, uint level) {
    const uvec2 second = max(unpack_pair(entry.size) >> 1u, uvec2(1));
    const uint above =
        level < 2 ? 0 : level - 2;  // levels, in the column; each has a row to spare for being rounded up
    return unpack_pair(level == 0 ? entry.corner : entry.tail) +
           uvec2(level < 2 ? 0 : second.x, second.y - (second.y >> above) + above);
}

struct AtlasStoreParams {
    uvec2 corner;
    uint level;
};

END_SHARED

#endif
