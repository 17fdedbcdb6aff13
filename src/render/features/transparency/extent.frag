#version 460
// Finds, at every pixel, the nearest layer, the farthest, and the opacity of them all.
#define KEEPS_GREATEST
#include "render/features/transparency/exact_blend.glsl"
#include "render/features/transparency/layer.glsl"

// Blending keeps the greatest stored depth, and the greatest reciprocal of one.
void main() {
    const Layer layer = run_sheer_layer();
    blend_exactly(layer.alpha > 0.0
                      ? vec4(layer.stored_depth, 1.0 / max(layer.stored_depth, 1e-30), 0.0, opacity_of(layer).g)
                      : vec4(0.0));
}
