// Reads a PostImage: the light of a picture, with any sky and bloom that are still to be mixed in.
#ifndef LAMBENT_BASE_POST_POST_GLSL
#define LAMBENT_BASE_POST_POST_GLSL

#include "render/base/math.glsl"
#include "render/base/panorama/background.glsl"
#include "render/base/records.h"

layout(constant_id = 110) const bool has_glow = false;
layout(set = 2, binding = 20) uniform sampler2D source;
layout(set = 2, binding = 21) uniform sampler2D glow;
layout(set = 2, binding = 22) uniform GlowBlock {
    GlowParams glow_params;
};

// `uv` runs from 0 to 1 over the source.
vec4 completed(vec4 light, vec2 uv) {
    // A sum of half floats may fall just short of 1, and the sun must not shine through that.
    if (has_panorama && light.a < 0.998) light.rgb += (1.0 - light.a) * min(background_at(2.0 * uv - 1.0), brightest);
    if (!has_glow) return light;
    const vec3 spread =
        glow_params.share * textureLod(glow, glow_params.region.xy + glow_params.region.zw * uv, 0.0).rgb;
    // Over a transparent background, a glow covers as much as it is bright.
    return vec4((1.0 - glow_params.share) * light.rgb + spread, mix(light.a, 1.0, saturate(max_of(spread))));
}

// Linear and premultiplied.
vec4 read_post_image(ivec2 pixel) {
    return completed(texelFetch(source, pixel, 0), (pixel + 0.5) / textureSize(source, 0));
}

#endif
