#version 460
// Turns each column of counters into the sums of those above. Sums stop short of overflowing.
#include "render/features/splats/sort.glsl"

layout(local_size_x = 8) in;

void main() {
    const uint column = thread_index();
    const uint rows = (pair_count() + params.chunk - 1) / params.chunk;
    uint sum = 0;
    for (uint row = 0; row < rows; ++row) {
        const uint own = counters[radix * row + column];
        counters[radix * row + column] = sum;
        sum = min(sum + own, params.capacity + 1);
    }
    totals[column] = sum;
}
