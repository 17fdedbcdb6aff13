#version 460
#include "render/features/editor/records.h"

layout(constant_id = 0) const bool is_textured = true;

layout(push_constant, scalar) uniform ParamBlock {
    PanelParams params;
};
layout(set = 2, binding = 0) uniform sampler2D image;

layout(location = 0) in vec2 uv;
layout(location = 1) in vec4 color;
layout(location = 0) out vec4 result;

void main() {
    if (any(lessThan(gl_FragCoord.xy, params.clip.xy)) || any(greaterThan(gl_FragCoord.xy, params.clip.zw))) discard;
    const vec4 straight = is_textured && uv.x >= 0.0 ? color * textureLod(image, uv, 0.0) : color;
    result = vec4(straight.rgb * straight.a, straight.a);
}
