// What transmissive surfaces look into.
#ifndef LAMBENT_SHADING_INPUTS_BACKDROP_GLSL
#define LAMBENT_SHADING_INPUTS_BACKDROP_GLSL

#include "render/base/view/view.glsl"

layout(set = 0, binding = 12) uniform sampler2D backdrop;  // the sky is not in it
layout(set = 0, binding = 29) uniform sampler2D backdrop_depths;

// With rays: their light, in two layers of a signal.
layout(set = 0, binding = 34) uniform usampler2D glass_signal;
const int glass_transmits = 0;
const int glass_reflects = 1;

// Alpha is the share of the background that the rays have reached.
vec4 traced_at_glass(Hit hit, int layer) {
    return unpack_color(texelFetch(glass_signal, whole(hit.pixel + vec2(0.0, layer * view.size.y)), 0).xy);
}

#endif
