#ifndef LAMBENT_BASE_VIEW_RECORDS_H
#define LAMBENT_BASE_VIEW_RECORDS_H

#include "render/base/shared.h"

BEGIN_SHARED

// Shaders work in "relative" space: the world's axes, about the view's origin. A position in the world is a high
// float and a low one, and subtracting part from part keeps its precision however far out it lies.
struct View {
    mat4 clip_from_relative;
    mat4 past_clip_from_relative;  // the last frame's, without its jitter
    // These take (x, y, 1) to a pixel's ray. The direction is one metre deep.
    mat3 origin_from_clip;
    mat3 direction_from_clip;
    vec4 oblique;  // a mirror's plane, where the rays really start; else zero
    vec3 origin_high;
    vec3 origin_low;
    vec3 forward;
    float perspective;  // 1, or 0 for parallel rays
    vec2 size;          // pixels
    // It may be a tile of the picture, or a sheet of its samples.
    mat3x2 picture_from_pixel;  // from 0 to 1
    vec2 picture_size;          // in the view's pixels
    vec2 sampled_size;  // of a sheet of many samples for each pixel: the picture's, in its own pixels. Else zero.
    float pixel_size;   // metres; under perspective, at a depth of one metre
    float point_size;   // pixels
    float point_scale;  // of point clouds
    float texture_bias;
    float dither;
    float lift;  // of a decal, in clip space
    uint seed;
};

const float max_point_size = 64.0f;  // pixels

END_SHARED

#endif
