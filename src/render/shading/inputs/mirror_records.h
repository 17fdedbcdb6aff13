#ifndef LAMBENT_SHADING_INPUTS_MIRROR_RECORDS_H
#define LAMBENT_SHADING_INPUTS_MIRROR_RECORDS_H

#include "render/base/shared.h"

BEGIN_SHARED

struct Reflection {
    mat4 clip_from_relative;  // of the mirrored view, from the space of the view that sees the mirror
    vec2 middle;              // of its picture in the atlas, in texels
    vec2 half_size;           // zero if the mirror was not drawn
    vec2 atlas_texel;         // in its UVs
    float focal_length;       // texels
};

END_SHARED

#endif
