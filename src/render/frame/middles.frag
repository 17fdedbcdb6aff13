#version 460
// The depth at the middle of each pixel, from the nearest sample of a sheet.
#include "render/base/math.glsl"

layout(set = 2, binding = 0) uniform sampler2D sheet;
layout(push_constant, scalar) uniform ParamBlock {
    mat3x2 sheet_from_pixel;
};

layout(location = 0) out float depth;

void main() {
    const ivec2 texel = whole(sheet_from_pixel * vec3(gl_FragCoord.xy, 1.0));
    const ivec2 held = clamp(texel, ivec2(0), textureSize(sheet, 0) - 1);
    depth = held == texel ? texelFetch(sheet, held, 0).x : 0.0;
}
