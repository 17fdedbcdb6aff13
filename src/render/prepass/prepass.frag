#version 460
#include "render/material/fragment.glsl"
#include "render/prepass/thin.glsl"

void main() {
    Hit hit;
    run_material(hit);
    write_thin(hit);
}
