#version 460
// The nearest transmissive surface. It is tested against its own depth, and so must look at the opaque scene's here.
#define HAS_LIGHTS
#include "render/raster/forward.glsl"

layout(location = 0) out vec4 color;

void main() {
    const Fragment fragment = run_material();
    if (fragment.stored_depth < texelFetch(backdrop_depths, whole(gl_FragCoord.xy), 0).x) discard;
    color = shade_fragment(fragment.hit, fragment.surface).color;
}
