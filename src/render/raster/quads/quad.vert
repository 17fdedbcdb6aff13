#version 460
#include "render/base/view/view.glsl"
#include "render/raster/quads/varyings.glsl"

layout(set = 2, binding = 15) readonly buffer QuadBlock {
    Quad quads[];
};

void main() {
    const uint quad = params.first_quad + (gl_VertexIndex >> 2);
    const vec3 position = quads[quad].corners[gl_VertexIndex & 3];
    in_uv = quads[quad].uvs[gl_VertexIndex & 3];
    in_frame = quads[quad].frame;
    in_color = unpack_color(quads[quad].color);
    in_style = quads[quad].style;
    if (carries_position) in_position = position;
    gl_Position = view.clip_from_relative * vec4(position, 1.0);
    gl_Position.z *= params.nearer;
}
