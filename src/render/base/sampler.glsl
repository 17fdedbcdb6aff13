// The random numbers of one path. Each decision at a vertex has a dimension of its own.
#ifndef LAMBENT_BASE_SAMPLER_GLSL
#define LAMBENT_BASE_SAMPLER_GLSL

#include "render/base/records.h"
#include "render/base/sobol.glsl"

const uint for_pixel = 0;
const uint for_lens = 1;
const uint for_direction = 2;
const uint for_survival = 3;  // the alpha test, and Russian roulette
const uint for_boundary = 4;
const uint for_light_choice = 5;
const uint for_light = 6;
const uint for_emissive = 7;
const uint dimension_count = 8;

struct SobolSampler {
    uint index;
    uint seed;
};

// Within an epoch, a square of pixels shares out one set of points.
SobolSampler sampler_for_pixel(uvec2 pixel, uint sample_index, uint seed) {
    const uint epoch = sample_index < first_epoch ? 0 : findMSB(sample_index);
    const uint size = max(1u << epoch, first_epoch);
    return SobolSampler(z_order(pixel) * size + (sample_index & (size - 1)),
                        hash_bits(epoch << 24 | pixel.y >> 8 << 12 | pixel.x >> 8) + hash_bits(seed));
}

void next_vertex(inout SobolSampler numbers) {
    numbers.seed += dimension_count;
}

vec2 sample_2d(SobolSampler numbers, uint dimension) {
    return sobol(numbers.index, numbers.seed + dimension);
}

#endif
