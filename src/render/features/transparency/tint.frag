#version 460
// Finds the opacity of all the layers of a pixel, for each colour.
#include "render/features/transparency/exact_blend.glsl"
#include "render/features/transparency/layer.glsl"

void main() {
    blend_exactly(vec4(opacity_of(run_sheer_layer()), 0.0));
}
