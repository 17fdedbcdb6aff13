#define HAS_LIGHTS
// clang-format off: each of these stands on those before it
#include "render/material/fragment.glsl"
#include "render/lighting/shade.glsl"
#include "render/diagnostics/view_modes.glsl"
// clang-format on

vec4 shade_fragment(Hit hit, SurfaceOutput s) {
    if (!mode_shades()) return vec4(linear_from_srgb(saturate(diagnose(hit, s))), 1.0);
    return s.alpha * vec4(clamp(overlay(shade(hit, s), hit), 0.0, brightest), 1.0);
}
