// The rays' own words: indices, and displaced vertices.
#ifndef LAMBENT_TRACING_BACKENDS_WORDS_GLSL
#define LAMBENT_TRACING_BACKENDS_WORDS_GLSL

#include "render/scene/scene.glsl"
#include "render/tracing/backends/records.h"

layout(set = 0, binding = 40) uniform RayBlock {
    RayGlobals ray_globals;
};

#ifndef RAY_WORD_ACCESS
#define RAY_WORD_ACCESS readonly
#endif
#ifdef LACKS_ADDRESSES
layout(set = 0, binding = 47) RAY_WORD_ACCESS buffer RayWordBlock {
    uint ray_words[];
};
#else
layout(buffer_reference, buffer_reference_align = 4) RAY_WORD_ACCESS buffer RayWords {
    uint at[];
};
#define ray_words RayWords(packUint2x32(ray_globals.words)).at
#endif

uint ray_word(uint at) {
    return ray_words[at];
}

vec3 ray_vec3(uint at) {
    return uintBitsToFloat(uvec3(ray_word(at), ray_word(at + 1), ray_word(at + 2)));
}

#endif
