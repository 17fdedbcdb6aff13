#ifndef LAMBENT_PRESENT_RECORDS_H
#define LAMBENT_PRESENT_RECORDS_H

#include "render/common/shared.h"

BEGIN_SHARED

// Specialisation constant 0, in the order of Tonemap.
const uint tonemap_neutral = 0;
const uint tonemap_aces = 1;
const uint tonemap_agx = 2;
const uint tonemap_none = 3;

// Constant 1, in the order of Encoding.
const uint encoding_srgb = 0;
const uint encoding_gamma22 = 1;

struct PresentParams {
    vec4 background;    // laid under the result; premultiplied, and encoded as the result is
    float weight;       // of the source
    float least_alpha;  // 1 where the sky shows behind everything
    vec2 corner;        // if constant 2 says that the source is scaled: where it goes, in pixels
    vec2 size;
    float bloom;        // its share, if constant 3 says that there is any
    vec4 bloom_region;  // the offset and size of the source in it, in UVs
    float paper_white;  // nits
    float peak;
};

const uint meter_side = 64;

// What some pixel of a picture has.
const uint contents_covered = 1u << 0;
const uint contents_lit = 1u << 1;

END_SHARED

#endif
