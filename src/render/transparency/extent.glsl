// Finds, at every pixel, the nearest layer, the farthest, and the extinction of them all.
#include "render/transparency/layer.glsl"

// The greatest stored depth and the greatest reciprocal of one are kept. The extinctions add.
layout(location = 0) out vec4 extent;
#ifdef TINTED
layout(location = 1) out vec4 tint;
#endif

void main() {
    const Layer layer = run_sheer_layer();
    const vec3 extinction = extinction_of(layer);
    extent = layer.alpha > 0.0 ? vec4(stored_depth, 1.0 / max(stored_depth, 1e-30), 0.0, extinction.g) : vec4(0.0);
#ifdef TINTED
    tint = vec4(extinction, 0.0);
#endif
}
