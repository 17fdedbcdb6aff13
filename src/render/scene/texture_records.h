// How all textures lie in one image of words, on a device that has no texture array.
#ifndef LAMBENT_SCENE_TEXTURE_RECORDS_H
#define LAMBENT_SCENE_TEXTURE_RECORDS_H

#include "render/base/shared.h"

BEGIN_SHARED

// The image starts with a header for each index: these two words, and then where each of its levels starts.
const uint atlas_size_word = 0;  // the width, and above it the height
const uint atlas_flag_word = 1;
const uint atlas_level_words = 2;
const uint atlas_header_words = 18;

const uint atlas_level_bits = 31;  // how many it has
const uint atlas_is_srgb = 1u << 5;
const uint atlas_is_half = 1u << 6;  // a texel is four halves, in two words
const uint atlas_magnifies_linearly = 1u << 7;
const uint atlas_minifies_linearly = 1u << 8;
const uint atlas_blends_levels = 1u << 9;
const uint atlas_wrap_shift = 10;  // two bits for u and two for v, as Wrap has them
const uint atlas_anisotropy_shift = 14;

struct AtlasStoreParams {
    uint first_word;
    uint level;
};

END_SHARED

#endif
