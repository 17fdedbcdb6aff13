#version 460
// A level of a pyramid that holds the nearest depth under each texel. The finest is a copy.
#include "render/base/compute.glsl"
#include "render/base/march/pyramid.glsl"

layout(local_size_x = 64) in;

layout(push_constant, scalar) uniform ParamBlock {
    NearestParams params;
};

layout(set = 2, binding = 0) uniform sampler2D depth;
layout(set = 2, binding = 1, r32f) uniform image2D pyramid;

void main() {
    const ivec2 finest = finest_level_size(imageSize(pyramid));
    const ivec2 size = finest >> params.level;
    const ivec2 texel = pixel_in_tiles(size, 8);
    if (any(greaterThanEqual(texel, size))) return;
    float nearest = 0.0;
    if (params.level == 0) {
        nearest = texelFetch(depth, min(texel, textureSize(depth, 0) - 1), 0).x;
    } else {
        const ivec2 finer = level_corner(finest, params.level - 1) + 2 * texel;
        for (int i = 0; i < 4; ++i) nearest = max(nearest, imageLoad(pyramid, finer + ivec2(i & 1, i >> 1)).x);
    }
    imageStore(pyramid, level_corner(finest, params.level) + texel, vec4(nearest));
}
