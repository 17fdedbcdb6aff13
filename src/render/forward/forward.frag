#version 460
#include "render/forward/forward.glsl"

layout(location = 0) out vec4 color;

void main() {
    color = shade_fragment();
}
