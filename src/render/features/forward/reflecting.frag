#version 460
// For a view that has screen-space reflections.
#define HAS_LIGHTS
#include "render/raster/forward.glsl"

layout(location = 0) out vec4 color;
layout(location = 1) out uvec4 packed_specular;

void main() {
    const Fragment fragment = run_material();
    const ShadedFragment shaded = shade_fragment(fragment.hit, fragment.surface);
    color = shaded.color;
    packed_specular = pack_lobe(shaded.shading.specular);
}
