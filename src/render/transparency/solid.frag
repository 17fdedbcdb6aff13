#version 460
// The parts of blended surfaces that let nothing through.
#include "render/forward/forward.glsl"
#include "render/transparency/records.h"

layout(location = 0) out vec4 color;

void main() {
    Hit hit;
    SurfaceOutput s = run_material(hit);
    const bool is_solid = s.alpha >= solid_alpha;
    s.alpha = 1.0;
    if (is_solid) color = shade_fragment(hit, s);
    if (!is_solid) discard;  // only now, for lavapipe would shade on
}
