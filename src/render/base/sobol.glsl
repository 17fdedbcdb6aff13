#ifndef LAMBENT_BASE_SOBOL_GLSL
#define LAMBENT_BASE_SOBOL_GLSL

// Points that cover the unit square evenly, however many are taken (Burley 2020).
uint hash_bits(uint x) {
    x = (x ^ x >> 16) * 0x7feb352du;
    x = (x ^ x >> 15) * 0x846ca68bu;
    return x ^ x >> 16;
}

// Each bit is flipped by a hash of those below it. On reversed bits that is Owen's scrambling.
uint scramble_upwards(uint x, uint seed) {
    x ^= x * 0x3d20adeau;
    x = (x + seed) * (seed >> 16 | 1u);
    x ^= x * 0x05526c56u;
    return x ^ x * 0x53a22864u;
}

// Each seed gives another order of other points. Any 2^n of them whose indices differ only in the low n bits are spread
// as well as points can be.
vec2 sobol(uint index, uint seed) {
    seed = hash_bits(seed);
    const uint first = bitfieldReverse(scramble_upwards(bitfieldReverse(index), seed));
    // The second dimension's matrix is Pascal's triangle, modulo 2.
    uint second = first ^ (first >> 1 & 0x55555555u);
    second ^= second >> 2 & 0x33333333u;
    second ^= second >> 4 & 0x0f0f0f0fu;
    second ^= second >> 8 & 0x00ff00ffu;
    second ^= second >> 16;
    const uvec2 bits =
        uvec2(scramble_upwards(first, hash_bits(seed + 1)), scramble_upwards(second, hash_bits(seed + 2)));
    return vec2(ivec2(bitfieldReverse(bits) >> 8)) * (1.0 / (1 << 24));
}

// Interleaves the low 8 bits of each. Pixels that take their indices in this order share one set of points with their
// neighbours, which leaves their errors as blue noise (Ahmed and Wonka 2020).
uint z_order(uvec2 pixel) {
    pixel &= 255;
    pixel = (pixel | pixel << 4) & 0x0f0fu;
    pixel = (pixel | pixel << 2) & 0x3333u;
    pixel = (pixel | pixel << 1) & 0x5555u;
    return pixel.x | pixel.y << 1;
}

#endif
