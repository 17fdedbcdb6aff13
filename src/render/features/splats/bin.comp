#version 460
// Lists each splat once for each bin that it touches. The bins are the smallest for which that fits, so the list never
// overflows, and the host need not learn its length.
#include "render/features/splats/sort.glsl"

layout(local_size_x = 32) in;

layout(set = 2, binding = 2) writeonly buffer TargetBlock {
    uvec2 target[];
};
layout(set = 2, binding = 3) readonly buffer PlaceBlock {
    SplatPlace places[];
};

void main() {
    uint level = params.least_level;
    while (level + 1 < level_count && totals[level] > params.capacity) ++level;
    const uint shift = shift_at(level);
    if (thread_index() == 0) {
        counts[params.stage + 1] = totals[level];
        bin_shift = shift;
    }
    const uvec2 range = range_of(thread_index());
    if (range.x == range.y) return;

    // One loop, so that invocations whose splats differ in size do not wait for each other.
    uint next = counters[radix * thread_index() + level];
    uint splat = 0;
    uvec4 bins = uvec4(0);
    uvec2 bin = uvec2(0, 1);
    for (uint i = range.x; i < range.y || bin.y <= bins.w;) {
        if (bin.y > bins.w) {
            splat = source[i++].y;
            bins = bins_of(places[splat], shift);
            bin = bins.xy;
        }
        target[next++] = uvec2(bin_number(bin, shift), splat);
        bin = bin.x < bins.z ? uvec2(bin.x + 1, bin.y) : uvec2(bins.x, bin.y + 1);
    }
}
