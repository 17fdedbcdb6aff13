// What the passes that fill a signal share.
#ifndef LAMBENT_INDIRECT_TEXELS_GLSL
#define LAMBENT_INDIRECT_TEXELS_GLSL

#include "render/base/compute.glsl"
#include "render/base/sampler.glsl"
#include "render/base/sampling.glsl"
#include "render/base/view/view.glsl"
#include "render/features/indirect/records.h"

layout(push_constant, scalar) uniform ParamBlock {
    GatherParams params;
};
layout(set = 2, binding = 0, rgba32ui) uniform writeonly uimage2D signal;

// A sharper lobe finds the sky's bright spots well enough by itself.
const float roughness_to_aim = 0.15;

// A CPU gives each core one run of groups, so each run is spread over the picture.
bool find_texel(out ivec2 place, out uint layer) {
    const uvec2 tiles = (params.shape.size + 7) / 8;
    const uint bands = 16;
    const uint tile =
        group_index() % bands * ((tiles.x * tiles.y * params.shape.layers + bands - 1) / bands) + group_index() / bands;
    layer = tile / (tiles.x * tiles.y);
    place = pixel_in_tile(tile % (tiles.x * tiles.y), params.shape.size, 8);
    return layer < params.shape.layers && all(lessThan(place, ivec2(params.shape.size)));
}

// In motion, every few frames have a set of points of their own.
SobolSampler sampler_for_texel(ivec2 place, uint salt, uint index) {
    index += params.first_sample;
    SobolSampler numbers = sampler_for_pixel(place, params.is_still != 0 ? index : index % first_epoch, view.seed);
    numbers.seed += 0x10000 * (salt + 8 * (params.is_still != 0 ? 0 : index / first_epoch));
    return numbers;
}

vec3 facet_of(vec3 normal, float roughness, vec3 to_eye, vec2 u) {
    const mat3 frame = frame_about(normal);
    return frame * sample_facet(vec2(max(square(roughness), 1e-4)), to_eye * frame, u);
}

// A bent normal may send a direction under its face.
vec3 above(vec3 face, vec3 direction) {
    return dot(direction, face) < 0.0 ? reflect(direction, face) : direction;
}

// How far a reflection may be blurred.
float spread_of(float roughness) {
    return smoothstep(0.08, 0.35, roughness);
}

#endif
