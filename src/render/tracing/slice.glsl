// For a pass that is added with Tracer::add_tiled_pass. A group takes one square of 8x8 pixels.
#ifndef LAMBENT_TRACING_SLICE_GLSL
#define LAMBENT_TRACING_SLICE_GLSL

#include "render/base/compute.glsl"
#include "render/tracing/records.h"

layout(set = 0, binding = 46) uniform SliceBlock {
    Slice slice;
};

// A CPU gives each core one run of groups. So that all have as much to do, its tiles are dealt out in turns.
uint tile_in_slice() {
    if (slice.is_scrambled == 0) return group_index();
    const uint run = group_count() / scrambled_runs;
    return group_index() % run * scrambled_runs + (bitfieldReverse(group_index() / run) >> 26);
}

uint own_tile() {
    return slice.first_tile + tile_in_slice();
}

// It lies outside the image if this invocation has nothing to do.
ivec2 own_pixel(uvec2 size) {
    return tile_in_slice() < slice.tile_count ? pixel_in_tile(own_tile(), size, 8) : ivec2(size);
}

#endif
