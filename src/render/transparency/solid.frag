#version 460
// The parts of blended surfaces that let nothing through.
#include "render/forward/forward.glsl"
#include "render/transparency/records.h"

layout(location = 0) out vec4 color;

void main() {
    Hit hit;
    SurfaceOutput s = run_material(hit);
    if (s.alpha < solid_alpha) discard;
    s.alpha = 1.0;
    color = shade_fragment(hit, s);
}
