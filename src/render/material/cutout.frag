#version 460
// For passes that write depth alone.
#include "render/material/fragment.glsl"

void main() {
    Hit hit;
    run_material(hit);
}
