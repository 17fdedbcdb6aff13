#version 460
// One pass of a radix sort. It drops what is culled.
#include "render/features/splats/sort.glsl"

layout(local_size_x = 32) in;

layout(set = 2, binding = 2) writeonly buffer TargetBlock {
    uvec2 target[];
};

void main() {
    const uvec2 range = range_of(thread_index());
    if (range.x == range.y && thread_index() > 0) return;
    const uint row = radix * thread_index();
    uint sum = 0;
    for (uint digit = 0; digit < radix; ++digit) {
        counters[row + digit] += sum;
        sum += totals[digit];
    }
    if (thread_index() == 0) counts[params.stage + 1] = sum;
    for (uint i = range.x; i < range.y; ++i) {
        const uvec2 pair = source[i];
        if (pair.x != no_key) target[counters[row + digit_of(pair.x)]++] = pair;
    }
}
