#version 460
// The parts of blended surfaces that let nothing through.
#define HAS_LIGHTS
#include "render/features/transparency/records.h"
#include "render/raster/forward.glsl"

layout(location = 0) out vec4 color;

void main() {
    const Fragment fragment = run_material();
    SurfaceOutput s = fragment.surface;
    const bool is_solid = s.alpha >= solid_alpha;
    s.alpha = 1.0;
    if (is_solid) color = shade_fragment(fragment.hit, s).color;
    if (!is_solid) discard;  // only now, for lavapipe would shade on
}
