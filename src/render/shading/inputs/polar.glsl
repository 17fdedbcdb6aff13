#ifndef LAMBENT_SHADING_INPUTS_POLAR_GLSL
#define LAMBENT_SHADING_INPUTS_POLAR_GLSL

#include "render/base/math.glsl"

// The share of a whole turn, anticlockwise from -X.
float turn_of(vec2 offset) {
    return atan(offset.y, offset.x) * (0.5 / pi) + 0.5;
}

#endif
