#version 460
#define HAS_LIGHTS
// clang-format off: each of these stands on those before it
#include "render/material/fragment.glsl"
#include "render/lighting/shade.glsl"
#include "render/diagnostics/view_modes.glsl"
// clang-format on

layout(location = 0) out vec4 color;

void main() {
    Hit hit;
    const SurfaceOutput s = run_material(hit);
    if (mode_shades()) {
        color = s.alpha * vec4(clamp(overlay(shade(hit, s), hit), 0.0, brightest), 1.0);
    } else {
        color = vec4(linear_from_srgb(saturate(diagnose(hit))), 1.0);
    }
}
