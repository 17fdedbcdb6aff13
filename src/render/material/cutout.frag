#version 460
// For passes that write depth alone.
#include "render/material/fragment.glsl"

void main() {
    Hit hit;
    if (run_material(hit).alpha == 0.0) discard;
}
