#include "render/quads/records.h"

layout(push_constant, scalar) uniform ParamBlock {
    QuadParams params;
};

layout(constant_id = 0) const bool carries_position = false;

layout(location = 0) flat VARYING(vec4, in_color);
layout(location = 1) flat VARYING(vec4, in_frame);
layout(location = 2) flat VARYING(uint, in_style);
layout(location = 3) VARYING(vec2, in_uv);
layout(location = 4) VARYING(vec3, in_position);
