#version 460
// The mean of each pixel's paths so far.
#include "render/reference/records.h"

layout(set = 2, binding = 0) uniform sampler2D sums;
layout(set = 2, binding = 1) readonly buffer TileBlock {
    uint tiles[];
};
layout(push_constant, scalar) uniform ParamBlock {
    SettleParams params;
};

layout(location = 0) out vec4 color;

void main() {
    const uvec2 tile = uvec2(gl_FragCoord.xy) / path_tile;
    const uint settled = tiles[tile.y * ((textureSize(sums, 0).x + path_tile - 1) / path_tile) + tile.x];
    color = texelFetch(sums, ivec2(gl_FragCoord.xy), 0) / (settled != 0 ? settled : params.samples);
}
