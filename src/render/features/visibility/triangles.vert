#version 460
#include "render/raster/records.h"
#include "render/raster/tables.glsl"
#include "render/raster/vertex.glsl"

layout(set = 2, binding = 2) readonly buffer VisibleBlock {
    uint visible[];
};
layout(push_constant, scalar) uniform ParamBlock {
    DrawParams params;
};

invariant gl_Position;
layout(location = 12) flat out uvec2 in_draw;

void main() {
    const uint slot = visible[gl_InstanceIndex];
    gl_Position = emit_vertex(instance_at(slot), gl_VertexIndex, 0).position;
    in_draw = uvec2(slot + 1, levels[params.first_draw + gl_DrawID].first_index);
}
