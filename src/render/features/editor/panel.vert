#version 460
#include "render/features/editor/records.h"

layout(set = 2, binding = 1) readonly buffer VertexBlock {
    PanelVertex vertices[];
};
layout(push_constant, scalar) uniform ParamBlock {
    PanelParams params;
};

layout(location = 0) out vec2 uv;
layout(location = 1) out vec4 color;

void main() {
    const PanelVertex vertex = vertices[gl_VertexIndex];
    uv = vertex.uv;
    color = unpackUnorm4x8(vertex.color);
    gl_Position = vec4(2.0 * vertex.position / params.size - 1.0, 0.0, 1.0);
}
