#version 460
#include "render/base/math.glsl"
#include "render/features/lamp_faces/records.h"

layout(push_constant, scalar) uniform ParamBlock {
    LampFaceParams params;
};

layout(location = 0) in vec2 corner;
layout(location = 0) out vec4 color;

void main() {
    if (params.is_disc != 0 && dot(corner, corner) > 1.0) discard;
    color = vec4(min(params.radiance, brightest), 1.0);
}
