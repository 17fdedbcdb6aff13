#version 460
// Estimates the error that is left in each tile's mean, from how much it has changed since the last test. Between m and
// n samples that change has (n - m) / m times the variance of the error at n.
#include "render/base/compute.glsl"

layout(local_size_x = convergence_tile * convergence_tile) in;

layout(set = 2, binding = 0) uniform sampler2D sums;
layout(set = 2, binding = 1) buffer TileBlock {
    uint tiles[];  // the samples that each had when it finished, or 0
};
layout(set = 2, binding = 2, rgba32f) uniform image2D earlier;
layout(set = 2, binding = 3) buffer TotalBlock {
    ConvergenceTotals totals;
};
layout(push_constant, scalar) uniform ParamBlock {
    ConvergenceParams params;
};

shared vec2 errors[convergence_tile * convergence_tile];  // squared, and the coverage

// About as a display shows it.
vec4 perceived(vec4 light) {
    return vec4(sqrt(light.rgb / (1.0 + light.rgb)), light.a);
}

void main() {
    if (group_index() >= tiles.length() || tiles[group_index()] != 0) return;
    const ivec2 pixel = pixel_in_tiles(imageSize(earlier), convergence_tile);
    errors[index_in_group()] = vec2(0.0);
    if (all(lessThan(pixel, imageSize(earlier)))) {
        const vec4 now = perceived(params.sum_to_mean * texelFetch(sums, pixel, 0));
        const vec4 change = params.earlier_samples > 0 ? now - imageLoad(earlier, pixel) : vec4(1.0);
        imageStore(earlier, pixel, now);
        errors[index_in_group()] = vec2(dot(change, change) / 3.0, now.a);
    }
    barrier();
    if (index_in_group() > 0) return;

    vec2 mean = vec2(0.0);
    for (uint i = 0; i < errors.length(); ++i) mean += errors[i] / errors.length();
    const float error = params.earlier_samples > 0
                            ? sqrt(mean.x * params.earlier_samples / (params.samples - params.earlier_samples))
                            : 1.0;
    if (error < params.tile_noise) {
        tiles[group_index()] = params.samples;
        return;
    }
    atomicAdd(totals.unfinished_tiles, 1);
    if (mean.y == 0.0) return;
    atomicAdd(totals.covered_tiles, 1);
    atomicAdd(totals.error, uint(error_scale * min(error, 0.25)));
}
