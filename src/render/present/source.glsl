// What the passes that go from pixel to pixel share.
#include "render/present/records.h"

layout(constant_id = 2) const bool is_scaled = false;

layout(set = 2, binding = 0) uniform sampler2D source;
layout(push_constant, scalar) uniform ParamBlock {
    PresentParams params;
};

layout(location = 0) out vec4 color;

vec4 read_scaled() {
    const vec2 uv = (gl_FragCoord.xy - params.corner) / params.size;
    return uv == clamp(uv, 0.0, 1.0) ? textureLod(source, uv, 0.0) : vec4(0.0);
}

vec4 read_source() {
    const vec4 light = params.weight * (is_scaled ? read_scaled() : texelFetch(source, ivec2(gl_FragCoord.xy), 0));
    return vec4(light.rgb, max(light.a, params.least_alpha));
}
