#ifndef LAMBENT_SHADING_INPUTS_SHADOW_FILTER_GLSL
#define LAMBENT_SHADING_INPUTS_SHADOW_FILTER_GLSL

#include "render/base/view/view.glsl"

// A tent over 2 * radius texels each way. One bilinear comparison stands for four of them, weighted by where
// it is put. `slope` is the receiver's depth per texel, so that a wide filter does not find the receiver itself. Taps
// follow it towards the sun only: the other way it may run under the floor.
float filter_shadow(sampler2DShadow atlas, vec3 point, vec2 slope, uint radius, vec2 atlas_texel, vec2 pixel,
                    bool takes_one_tap) {
    if (takes_one_tap) return textureLod(atlas, vec3(point.xy * atlas_texel, point.z), 0.0);
    if (view.sampled_size.x > 0.0) {
        // The samples of a pixel share the taps out, over a box that is as soft as the tent.
        const vec2 offset =
            sqrt(2.0 * (radius * radius - 1)) * (fract(place_in_picture(pixel) * view.sampled_size) - 0.5);
        return textureLod(atlas, vec3((point.xy + offset) * atlas_texel, point.z + max(dot(slope, offset), 0.0)), 0.0);
    }
    const vec2 first = floor(point.xy - 0.5) + 1.5 - radius;
    float sum = 0.0;
    for (uint y = 0; y < radius; ++y) {
        for (uint x = 0; x < radius; ++x) {
            const vec2 low = first + 2.0 * vec2(x, y);
            const vec2 high_weight = radius - abs(low + 1.0 - point.xy);
            const vec2 weight = radius - abs(low - point.xy) + high_weight;
            const vec2 tap = low + high_weight / weight;
            sum += weight.x * weight.y *
                   textureLod(atlas, vec3(tap * atlas_texel, point.z + max(dot(slope, tap - point.xy), 0.0)), 0.0);
        }
    }
    return sum / square(square(radius));
}

// A tap's texels lie up to one texel away each way, where a sloping receiver is nearer to the light than it is here.
// Stepping off the surface by this many texels clears them, at any slope and any scale.
vec3 clearance(vec3 normal, vec3 to_light) {
    const float cosine = dot(normal, to_light);
    return sign(cosine) * normal * (0.6 + 1.4 * sqrt(max(1.0 - cosine * cosine, 0.0)));
}

#endif
