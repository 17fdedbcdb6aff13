#version 460
#include "render/forward/forward.glsl"

layout(location = 0) out vec4 color;

void main() {
    Hit hit;
    const SurfaceOutput s = run_material(hit);
    color = shade_fragment(hit, s);
}
