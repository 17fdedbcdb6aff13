#version 460
// The nearest transmissive surface. It is tested against its own depth, and so must look at the opaque scene's here.
#include "render/forward/forward.glsl"

layout(location = 0) out vec4 color;

void main() {
    Hit hit;
    const SurfaceOutput s = run_material(hit);
    if (stored_depth < texelFetch(backdrop_depths, whole(gl_FragCoord.xy), 0).x) discard;
    color = shade_fragment(hit, s);
}
