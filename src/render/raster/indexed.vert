#version 460
#include "render/raster/vertex.glsl"

layout(set = 2, binding = 2) readonly buffer VisibleBlock {
    uint visible[];
};

invariant gl_Position;

void main() {
    const ClipVertex vertex = emit_vertex(instance_at(visible[gl_InstanceIndex]), gl_VertexIndex, 0);
    gl_Position = vertex.position;
    if (has(carried, carries_point_size)) gl_PointSize = vertex.point_size;
}
