// The random numbers of a path.
#ifndef LAMBENT_REFERENCE_NUMBERS_GLSL
#define LAMBENT_REFERENCE_NUMBERS_GLSL

#include "render/common/sobol.glsl"

const uint for_pixel = 0;
const uint for_lens = 1;
const uint for_direction = 2;
const uint for_fate = 3;
const uint for_boundary = 4;
const uint for_source = 5;
const uint for_light = 6;
const uint for_glow = 7;
const uint purpose_count = 8;

uint point_index;
uint point_seed;

// Within an epoch, a square of pixels shares out one set of points.
void begin_numbers(uvec2 pixel, uint sample_index) {
    const uint epoch = sample_index < first_epoch ? 0 : findMSB(sample_index);
    const uint size = max(1u << epoch, first_epoch);
    point_index = z_order(pixel) * size + (sample_index & (size - 1));
    point_seed = hash_bits(epoch << 24 | pixel.y >> 8 << 12 | pixel.x >> 8) + hash_bits(globals.seed);
}

void next_numbers() {
    point_seed += purpose_count;
}

vec2 draw(uint purpose) {
    return sobol(point_index, point_seed + purpose);
}

#endif
