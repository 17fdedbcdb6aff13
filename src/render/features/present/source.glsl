// What the three kinds of output share.
#ifndef LAMBENT_PRESENT_SOURCE_GLSL
#define LAMBENT_PRESENT_SOURCE_GLSL

#include "render/base/post/post.glsl"
#include "render/features/present/records.h"

layout(constant_id = 2) const bool is_scaled = false;
layout(constant_id = 4) const bool has_overlay = false;

layout(set = 2, binding = 2) uniform sampler2D overlay;
layout(push_constant, scalar) uniform ParamBlock {
    PresentParams params;
};

layout(location = 0) out vec4 color;

vec4 read_source() {
    const vec2 uv = (gl_FragCoord.xy - params.corner) / params.size;
    vec4 light = completed(is_scaled ? textureLod(source, uv, 0.0) : texelFetch(source, whole(gl_FragCoord.xy), 0), uv);
    if (is_scaled && uv != saturate(uv)) light = vec4(0.0);
    return vec4(light.rgb, max(light.a, params.least_alpha));
}

// Premultiplied, with white at 1.
vec4 read_overlay() {
    return has_overlay ? texelFetch(overlay, whole(gl_FragCoord.xy), 0) : vec4(0.0);
}

// Over a colour with straight alpha, which the result has too.
vec4 lay_over(vec4 over, vec4 under) {
    const vec4 sum = over + (1.0 - over.a) * under.a * vec4(under.rgb, 1.0);
    return vec4(sum.rgb / max(sum.a, 1e-6), sum.a);
}

#endif
