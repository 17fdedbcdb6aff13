#version 460
// For a view that has screen-space reflections.
#include "render/forward/forward.glsl"

layout(location = 0) out vec4 color;
layout(location = 1) out uvec4 packed_reflector;

void main() {
    Hit hit;
    const SurfaceOutput s = run_material(hit);
    color = shade_fragment(hit, s);
    packed_reflector = pack_reflector(reflector);
}
