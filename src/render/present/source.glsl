// What the passes that go from pixel to pixel share.
#include "render/common/math.glsl"
#include "render/present/records.h"

layout(constant_id = 2) const bool is_scaled = false;
layout(constant_id = 3) const bool has_bloom = false;

layout(set = 2, binding = 0) uniform sampler2D source;
layout(set = 2, binding = 1) uniform sampler2D bloom;
layout(push_constant, scalar) uniform ParamBlock {
    PresentParams params;
};

layout(location = 0) out vec4 color;

vec4 read_source() {
    const vec2 uv = (gl_FragCoord.xy - params.corner) / params.size;
    vec4 light =
        params.weight * (is_scaled ? textureLod(source, uv, 0.0) : texelFetch(source, whole(gl_FragCoord.xy), 0));
    if (has_bloom) {
        // Over a background that is to come, a glow covers as much as it is bright.
        const vec3 glow =
            params.bloom * textureLod(bloom, params.bloom_region.xy + params.bloom_region.zw * uv, 0.0).rgb;
        light = vec4((1.0 - params.bloom) * light.rgb + glow, mix(light.a, 1.0, saturate(max_of(glow))));
    }
    if (is_scaled && uv != saturate(uv)) light = vec4(0.0);
    return vec4(light.rgb, max(light.a, params.least_alpha));
}
