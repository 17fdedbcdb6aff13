// Finds, at every pixel, the nearest layer, the farthest, and the opacity of them all.
#include "render/transparency/layer.glsl"

// The greatest stored depth and the greatest reciprocal of one are kept.
layout(location = 0) out vec4 extent;
#ifdef TINTED
layout(location = 1) out vec4 tint;
#endif

void main() {
    const Layer layer = run_sheer_layer();
    const vec3 opacity = opacity_of(layer);
    extent = layer.alpha > 0.0 ? vec4(stored_depth, 1.0 / max(stored_depth, 1e-30), 0.0, opacity.g) : vec4(0.0);
#ifdef TINTED
    tint = vec4(opacity, 0.0);
#endif
}
