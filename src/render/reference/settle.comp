#version 460
// At the end of an epoch, stops the tiles whose picture it hardly changed. That change is as large as the error left.
#include "render/reference/records.h"

layout(local_size_x = path_tile * path_tile) in;
#include "render/common/compute.glsl"

layout(set = 2, binding = 0, rgba32f) uniform readonly image2D sums;
layout(set = 2, binding = 1) buffer TileBlock {
    uint tiles[];
};
layout(set = 2, binding = 2, rgba32f) uniform image2D earlier;
layout(set = 2, binding = 3) buffer CountBlock {
    uint unsettled;
};
layout(push_constant, scalar) uniform ParamBlock {
    SettleParams params;
};

shared float errors[path_tile * path_tile];

// About as a display shows it.
vec4 perceived(vec4 light) {
    return vec4(sqrt(light.rgb / (1.0 + light.rgb)), light.a);
}

void main() {
    if (group_index() >= tiles.length() || tiles[group_index()] != 0) return;
    const ivec2 pixel = pixel_in_tiles(imageSize(sums), path_tile);
    vec4 change = vec4(0.0);
    if (all(lessThan(pixel, imageSize(sums)))) {
        const vec4 now = perceived(imageLoad(sums, pixel) / params.samples);
        change = params.samples > first_epoch ? now - imageLoad(earlier, pixel) : vec4(1.0);
        imageStore(earlier, pixel, now);
    }
    errors[index_in_group()] = dot(change, change) / 3.0;
    barrier();
    if (index_in_group() > 0) return;

    float total = 0.0;
    for (uint i = 0; i < errors.length(); ++i) total += errors[i];
    if (params.samples > first_epoch && sqrt(total / errors.length()) < params.noise) {
        tiles[group_index()] = params.samples;
    } else {
        atomicAdd(unsettled, 1);
    }
}
