#version 460
#include "render/features/visibility/triangles.glsl"

layout(location = 0) out uvec2 triangle;

void main() {
    run_material();  // for its holes
    triangle = own_triangle();
}
