#version 460
#include "render/scene/scene.glsl"

#define VARYING(type, name) out type name
#define OUT(name) name
#include "render/geometry/vertex.glsl"

layout(set = 2, binding = 2) readonly buffer VisibleBlock {
    uint visible[];
};

invariant gl_Position;

void main() {
    gl_Position = emit_vertex(instance_at(visible[gl_InstanceIndex]), gl_VertexIndex);
    if (has(carried, carries_point_size)) gl_PointSize = point_size;
}
