// Reads the shadows that rays have found for the opaque surfaces of a view, and the caustics in them.
#ifndef LAMBENT_SHADING_INPUTS_TRACED_SHADOWS_GLSL
#define LAMBENT_SHADING_INPUTS_TRACED_SHADOWS_GLSL

#include "render/base/denoise/signal.glsl"
#include "render/scene/records.h"
#include "render/shading/lights/lights.glsl"

layout(set = 0, binding = 43) uniform TracedLightBlock {
    TracedLights traced_lights;
};
layout(set = 0, binding = 44) uniform usampler2D traced_shadows;
layout(set = 0, binding = 45) uniform usampler2D caustics;

const uint untraced = ~0u;

// Lights are numbered with the suns first.
uint traced_layer_of(uint light) {
    if (!has(sources, source_traced_shadows)) return untraced;
    uint layer = untraced;
    // lavapipe crashes on a block that is first read in a loop's condition, even after with_uniforms_read_first.
    const uint layers = traced_lights.shape.layers;
    for (uint i = 0; i < layers; ++i) layer = traced_lights.lights[i] == light ? i : layer;
    return layer;
}

vec3 traced_visibility(uint layer, Hit hit) {
    return read_signal(traced_shadows, traced_lights.shape, layer, hit).rgb;
}

vec3 caustic_illuminance(Hit hit) {
    if (has(hit.flags, instance_unshadowed)) return vec3(0.0);
    return read_signal(caustics, traced_lights.shape, 0, hit).rgb;
}

#endif
