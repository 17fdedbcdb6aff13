#version 460
// How often each digit occurs in each chunk.
#include "render/features/splats/sort.glsl"

layout(local_size_x = 32) in;

void main() {
    const uvec2 range = range_of(thread_index());
    if (range.x == range.y) return;
    const uint row = radix * thread_index();
    for (uint digit = 0; digit < radix; ++digit) counters[row + digit] = 0;
    for (uint i = range.x; i < range.y; ++i) {
        const uint key = source[i].x;
        counters[row + digit_of(key)] += uint(key != no_key);
    }
}
