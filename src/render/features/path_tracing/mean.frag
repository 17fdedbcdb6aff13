#version 460
// The mean of each pixel's paths so far.
#include "render/base/records.h"

layout(set = 2, binding = 0) uniform sampler2D sums;
layout(set = 2, binding = 1) readonly buffer TileBlock {
    uint tiles[];
};
layout(push_constant, scalar) uniform ParamBlock {
    uint samples;  // of the tiles that are not finished
};

layout(location = 0) out vec4 color;

void main() {
    const uvec2 tile = uvec2(gl_FragCoord.xy) / convergence_tile;
    const uint finished = tiles[tile.y * ((textureSize(sums, 0).x + convergence_tile - 1) / convergence_tile) + tile.x];
    color = texelFetch(sums, ivec2(gl_FragCoord.xy), 0) / (finished != 0 ? finished : samples);
}
