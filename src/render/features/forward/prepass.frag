#version 460
#include "render/raster/fragment.glsl"
#include "render/raster/thin.glsl"

void main() {
    write_thin(run_material().hit);
}
