#version 460
// One level of a capture's atlas, by the method that base/panorama/prefilter.cpp uses for a sky.
#include "render/base/compute.glsl"
#include "render/features/probes/faces.glsl"
#include "render/features/probes/records.h"

layout(local_size_x = 64) in;

layout(set = 2, binding = 1) readonly buffer PatchBlock {
    Patch patches[];
};
layout(set = 2, binding = 2, r32ui) uniform writeonly uimage2D atlas;
layout(push_constant, scalar) uniform ParamBlock {
    FilterParams params;
};

// A patch is taken whole once its radius is this small a part of the distance over which the lobe changes.
const float opening_ratio = 0.25;

vec3 direction_of(vec2 texel) {
    return direction_from_octahedral(clamp(2.0 * texel / (params.side - 1) - 1.0, -1.0, 1.0));
}

vec3 resample(vec2 texel) {
    const uint taps = min(2 * face_side() / params.side + 1, 8);
    vec3 sum = vec3(0.0);
    for (uint i = 0; i < taps * taps; ++i)
        sum += read_faces(direction_of(texel + (vec2(i % taps, i / taps) + 0.5) / taps - 0.5));
    return sum / (taps * taps);
}

// GGX's D(h) max(n.l, 0) with the view along the normal, but for a constant factor.
float weight_of(vec3 normal, vec3 light) {
    const float slope = 0.5 * (square(params.alpha) - 1.0);
    const float cosine = dot(normal, light);
    return max(cosine, 0.0) / square(cosine * slope + 1.0 + slope);
}

// Adds a patch's light and its weight, unless it must be opened. The weight is summed over the same patches, so that
// its error cancels and an even sky comes out exactly.
bool take_whole(Patch part, vec3 normal, bool is_finest, inout vec4 sum) {
    const float radius = 0.75 * sqrt(part.solid_angle);
    const float gap = distance(part.middle, normal);
    const bool is_below_horizon = gap - radius > sqrt(2.0);
    const bool is_whole = is_finest || is_below_horizon ||
                          square(radius / opening_ratio) < min(square(gap) + square(2.0 * params.alpha), 1.0);
    if (is_whole)
        sum += vec4(weight_of(normal, part.centre_of_light) * part.energy,
                    weight_of(normal, part.middle) * part.solid_angle);
    return is_whole;
}

vec3 convolve(vec3 normal) {
    vec4 sum = vec4(0.0);
    for (uint coarse = 0; coarse < coarse_patches; ++coarse) {
        if (take_whole(patches[coarse], normal, false, sum)) continue;
        for (uint middle = 16 * coarse; middle < 16 * coarse + 16; ++middle) {
            if (take_whole(patches[first_middle_patch + middle], normal, false, sum)) continue;
            for (uint fine = 16 * middle; fine < 16 * middle + 16; ++fine)
                take_whole(patches[first_fine_patch + fine], normal, true, sum);
        }
    }
    return sum.rgb / sum.a;
}

void main() {
    const ivec2 place = pixel_in_tiles(uvec2(params.side + 2), 8);
    if (any(greaterThanEqual(place, ivec2(params.side + 2)))) return;
    const vec2 texel = clamp(place - 1, 0, int(params.side) - 1);
    const vec3 light = params.alpha > 0.0 ? convolve(direction_of(texel)) : resample(texel);
    imageStore(atlas, place + ivec2(params.left, 0), uvec4(pack_rgb9e5(light)));
}
