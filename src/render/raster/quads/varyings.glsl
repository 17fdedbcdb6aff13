#ifndef LAMBENT_RASTER_QUADS_VARYINGS_GLSL
#define LAMBENT_RASTER_QUADS_VARYINGS_GLSL

#include "render/raster/quads/records.h"
#include "render/raster/varying.glsl"

layout(push_constant, scalar) uniform ParamBlock {
    QuadParams params;
};

layout(constant_id = 100) const bool carries_position = false;

layout(location = 0) flat VARYING(vec4, in_color);
layout(location = 1) flat VARYING(vec4, in_frame);
layout(location = 2) flat VARYING(uint, in_style);
layout(location = 3) VARYING(vec2, in_uv);
layout(location = 4) VARYING(vec3, in_position);

#endif
