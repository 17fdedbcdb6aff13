#ifndef LAMBENT_VISIBILITY_TRIANGLES_GLSL
#define LAMBENT_VISIBILITY_TRIANGLES_GLSL

#include "render/raster/fragment.glsl"

layout(location = 12) flat in uvec2 in_draw;

// A texel of the visibility buffer: one more than the instance's slot, and the pool's word with the first index.
uvec2 own_triangle() {
    return in_draw + uvec2(0, 3 * gl_PrimitiveID);
}

#endif
