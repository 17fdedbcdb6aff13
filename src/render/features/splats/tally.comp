#version 460
// How many bins each chunk's splats touch, at each size of bin.
#include "render/features/splats/sort.glsl"

layout(local_size_x = 32) in;

layout(set = 2, binding = 3) readonly buffer PlaceBlock {
    SplatPlace places[];
};

void main() {
    const uvec2 range = range_of(thread_index());
    if (range.x == range.y) return;
    uint sums[level_count] = uint[](0, 0, 0, 0, 0, 0, 0, 0);
    for (uint i = range.x; i < range.y; ++i) {
        const SplatPlace place = places[source[i].y];
        [[unroll]] for (uint level = 0; level < level_count; ++level) {
            const uvec4 bins = bins_of(place, shift_at(level));
            sums[level] = min(sums[level] + (bins.z - bins.x + 1) * (bins.w - bins.y + 1), params.capacity + 1);
        }
    }
    [[unroll]] for (uint level = 0; level < level_count; ++level)
        counters[radix * thread_index() + level] = sums[level];
}
