#version 460
#include "render/base/shared.h"
// A frame of eight triangles at the near plane, around the view that a sheet samples.
layout(push_constant, scalar) uniform ParamBlock {
    vec2 middle;  // of that view, in the sheet's clip space
    vec2 right;   // from there to its edges
    vec2 down;
    vec2 reach;  // of the frame, in those
};

void main() {
    const uint vertex = gl_VertexIndex % 6;
    const uint corner = gl_VertexIndex / 6 + (0x2c >> vertex & 1);
    const vec2 place =
        (2.0 * vec2((corner + 1) >> 1 & 1, corner >> 1 & 1) - 1.0) * ((0x32 >> vertex & 1) != 0 ? reach : vec2(1.0));
    gl_Position = vec4(middle + place.x * right + place.y * down, 1.0, 1.0);
}
