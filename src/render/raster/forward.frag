#version 460
#define HAS_LIGHTS
#include "render/raster/forward.glsl"

layout(location = 0) out vec4 color;

void main() {
    const Fragment fragment = run_material();
    color = shade_fragment(fragment.hit, fragment.surface).color;
}
