#version 460
#include "render/present/source.glsl"

void main() {
    const vec4 light = read_source();
    color = light + (1.0 - light.a) * params.background;
}
