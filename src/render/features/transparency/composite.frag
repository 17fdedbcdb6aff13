#version 460
// Lays the layers over the picture. Tinted ones are behind glass, which is yet to cover them.
#include "render/features/transparency/resolve.glsl"

layout(location = 0) out vec4 color;

void main() {
    vec3 passing;
    color.rgb = resolve_layers(passing);
    color.a = 1.0 - passing.g;
}
