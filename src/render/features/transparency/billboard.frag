#version 460
// Blends billboards in the order that they come.
#define HAS_LIGHTS
#include "render/features/transparency/layer.glsl"

layout(constant_id = 1) const bool is_over_sky = false;

layout(location = 0) out vec4 color;

void main() {
    const Layer layer = run_layer();
    color = vec4(0.0);
    if (layer.alpha == 0.0) return;
    color.rgb = light_of(layer, full_quality);
    // Additive light's alpha is for a transparent background.
    color.a = !is_additive ? layer.alpha : is_over_sky ? 0.0 : saturate(max_of(color.rgb));
}
