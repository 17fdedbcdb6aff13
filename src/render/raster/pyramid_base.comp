#version 460
// The farthest depth in each tile of a view.
#include "render/base/compute.glsl"
#include "render/base/view/view.glsl"
#include "render/raster/records.h"

layout(local_size_x = 64) in;

layout(set = 2, binding = 0) uniform sampler2D depth;
layout(set = 2, binding = 1) writeonly buffer PyramidBlock {
    float pyramid[];
};
layout(push_constant, scalar) uniform ParamBlock {
    PyramidParams params;
};

void main() {
    const uvec2 size = uvec2(view.size);
    const uvec2 tiles = (size + pyramid_tile - 1) / pyramid_tile;
    const uvec2 tile = uvec2(thread_index() % tiles.x, thread_index() / tiles.x);
    if (tile.y >= tiles.y) return;
    float farthest = 1.0;
    [[dont_unroll]] for (uint y = 0; y < pyramid_tile; ++y) {
        for (uint x = 0; x < pyramid_tile; ++x) {
            const uvec2 pixel = min(tile * pyramid_tile + uvec2(x, y), size - 1);
            farthest = min(farthest, texelFetch(depth, ivec2(params.corner + pixel), 0).x);
        }
    }
    pyramid[thread_index()] = farthest;
}
