#version 460
// The luminance of meshes at a grid of pixels; negative where there is none.
#include "render/present/records.h"

layout(local_size_x = meter_side) in;

layout(set = 2, binding = 0) uniform sampler2D source;
layout(set = 2, binding = 1) writeonly buffer ReadingBlock {
    float readings[];
};

void main() {
    const vec2 place = (vec2(gl_LocalInvocationID.x, gl_WorkGroupID.x) + 0.5) / meter_side;
    const vec4 light = textureLod(source, place, 0.0);
    readings[gl_GlobalInvocationID.x] = light.a > 0.5 ? dot(light.rgb, vec3(0.2126, 0.7152, 0.0722)) : -1.0;
}
