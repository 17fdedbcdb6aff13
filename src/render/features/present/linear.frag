#version 460
#include "render/features/present/source.glsl"

void main() {
    const vec4 light = read_source();
    color = light + (1.0 - light.a) * params.background;
    const vec4 over = read_overlay();
    if (has_overlay) color = over + (1.0 - over.a) * color;
}
