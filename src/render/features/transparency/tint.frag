#version 460
// Finds the opacity of all the layers of a pixel, for each colour.
#include "render/features/transparency/layer.glsl"

layout(location = 0) out vec4 tint;

void main() {
    tint = vec4(opacity_of(run_sheer_layer()), 0.0);
}
