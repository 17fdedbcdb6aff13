#ifndef LAMBENT_TRANSPARENCY_RESOLVE_GLSL
#define LAMBENT_TRANSPARENCY_RESOLVE_GLSL

#include "render/base/math.glsl"
#include "render/features/transparency/records.h"
#include "render/features/transparency/variant.glsl"

// What the layers of a pixel come to.
layout(push_constant, scalar) uniform ParamBlock {
    SumsParams sums;
};

layout(set = 2, binding = 0) uniform sampler2D extent;
layout(set = 2, binding = 1) uniform sampler2D outer;
layout(set = 2, binding = 2) uniform sampler2D inner;
layout(set = 2, binding = 3) uniform sampler2D tint;
layout(set = 2, binding = 4) uniform sampler2D outer_opacity;
layout(set = 2, binding = 5) uniform sampler2D inner_opacity;
layout(set = 2, binding = 7) uniform sampler2D plain_inner;  // at every other pixel each way

// Returns their light. The inner layers are scaled to cover just what the outer ones leave of the whole.
vec3 resolve_layers(out vec3 passing) {
    const ivec2 pixel = whole(gl_FragCoord.xy);
    const bool is_tinted = has(variant, variant_tinted);
    passing = 1.0 - (is_tinted ? texelFetch(tint, pixel, 0).rgb : texelFetch(extent, pixel, 0).aaa);
    if (passing == vec3(1.0) && sums.has_additive == 0 && !is_tinted) return vec3(0.0);

    const vec4 exact = texelFetch(outer, pixel, 0);
    vec4 rough = texelFetch(inner, pixel, 0);
    if (sums.has_half_rate != 0) {
        rough += textureLod(plain_inner, (0.5 * gl_FragCoord.xy + 0.25) / textureSize(plain_inner, 0), 0.0);
        rough += 1e-6 * exact;  // for a sliver that those pixels miss
    }
    const vec3 exact_cover = is_tinted ? texelFetch(outer_opacity, pixel, 0).rgb : exact.aaa;
    const vec3 rough_cover = is_tinted ? texelFetch(inner_opacity, pixel, 0).rgb : rough.aaa;
    // Layers at one depth are all the nearest, and then claim more than there is.
    const vec3 covered = 1.0 - passing;
    const vec3 light = exact.rgb * min((covered + 1e-5) / (exact_cover + 1e-9), 1.0) +
                       rough.rgb * max(covered - exact_cover, 0.0) / (rough_cover + 1e-12);
    return min(light, brightest);
}

#endif
