#version 460
#include "render/features/visibility/triangles.glsl"
#include "render/raster/thin.glsl"

layout(location = 1) out uvec2 triangle;

void main() {
    write_thin(run_material().hit);
    triangle = own_triangle();
}
