#version 460
#include "render/base/view/view.glsl"
#include "render/raster/quads/varyings.glsl"

layout(buffer_reference, buffer_reference_align = 4) readonly buffer Quads {
    Quad at[];
};

void main() {
    Quads quads = Quads(params.quads);
    const uint quad = gl_VertexIndex >> 2;
    const vec3 position = quads.at[quad].corners[gl_VertexIndex & 3];
    in_uv = quads.at[quad].uvs[gl_VertexIndex & 3];
    in_frame = quads.at[quad].frame;
    in_color = unpack_color(quads.at[quad].color);
    in_style = quads.at[quad].style;
    if (carries_position) in_position = position;
    gl_Position = view.clip_from_relative * vec4(position, 1.0);
    gl_Position.z *= params.nearer;
}
