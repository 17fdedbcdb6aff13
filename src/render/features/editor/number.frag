#version 460
// Tells which draw a pixel shows, and how many metres deep.
#include "render/raster/fragment.glsl"

layout(set = 2, binding = 0) uniform NumberBlock {
    float number;
};

layout(location = 0) out vec2 seen;

void main() {
    const Fragment fragment = run_material();
    if (fragment.surface.alpha == 0.0) discard;
    seen = vec2(number, fragment.hit.depth);
}
