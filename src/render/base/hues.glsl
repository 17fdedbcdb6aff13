#ifndef LAMBENT_BASE_HUES_GLSL
#define LAMBENT_BASE_HUES_GLSL

#include "render/base/math.glsl"

vec3 hue(float turn) {
    return saturate(abs(6.0 * fract(turn + vec3(1.0, 2.0 / 3.0, 1.0 / 3.0)) - 3.0) - 1.0);
}

// Neighbours differ most.
vec3 hue_of(uint index, float shift) {
    return hue(float(index * 2654435769u) / 4294967296.0 + shift);
}

#endif
