// All that is 2D, and all of the UI, is drawn as lists of these.
#ifndef LAMBENT_RASTER_QUADS_RECORDS_H
#define LAMBENT_RASTER_QUADS_RECORDS_H

#include "render/base/shared.h"

BEGIN_SHARED

// A triangle repeats its last corner.
struct Quad {
    vec3 corners[4];  // relative, in order around it
    vec2 uvs[4];
    vec4 frame;
    uvec2 color;  // four halves; linear, with straight alpha
    uint style;   // a kind, and the index of a material or, in the UI, of a texture
};

const uint quad_index_bits = (1u << 24) - 1;
// The UVs are a texture's, and are held between the frame's two corners, so that an atlas does not bleed.
const uint quad_image = 0u << 24;
// The UVs run from the middle of a rounded box. The frame has its half size, its radius, and how deep its rim is
// filled.
const uint quad_box = 1u << 24;
// The UVs are texels of the glyph atlas.
const uint quad_glyph = 2u << 24;
// As an image, of light that is still to be exposed and tone-mapped.
const uint quad_camera = 3u << 24;

struct QuadParams {
    uint first_quad;
    vec2 jitter;     // pixels of it that UVs take back
    float nearer;    // multiplies the depth
    float exposure;  // for the UI, as are the rest
    uint tonemap;
    uint material;  // that holds a shader's parameters
};

END_SHARED

#endif
