#version 460
#include "render/base/view/view.glsl"
#include "render/features/lamp_faces/records.h"

layout(push_constant, scalar) uniform ParamBlock {
    LampFaceParams params;
};

layout(location = 0) out vec2 corner;

void main() {
    corner = 2.0 * vec2(0x16 >> gl_VertexIndex & 1, 0x34 >> gl_VertexIndex & 1) - 1.0;
    gl_Position = view.clip_from_relative * vec4(params.place * vec3(corner, 1.0), 1.0);
    gl_Position.z += view.lift;  // it may lie in a ceiling
}
