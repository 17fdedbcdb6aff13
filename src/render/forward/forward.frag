#version 460
#include "render/material/fragment.glsl"
// It lights what the material gives.
#include "render/lighting/shade.glsl"

layout(location = 0) out vec4 color;

void main() {
    Hit hit;
    const SurfaceOutput s = run_material(hit);
    color = s.alpha * vec4(clamp(shade(hit, s), 0.0, brightest), 1.0);
}
