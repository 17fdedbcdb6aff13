#version 460
// Tells which draw a pixel shows, and how many metres deep.
#include "render/material/fragment.glsl"

layout(set = 2, binding = 0) uniform NumberBlock {
    float number;
};

layout(location = 0) out vec2 seen;

void main() {
    Hit hit;
    if (run_material(hit).alpha == 0.0) discard;
    seen = vec2(number, hit.depth);
}
