#version 460
// Shares the volume's slices evenly among the virtual ones that are occupied. The last is for what lies behind them
// all.
#include "render/features/transparency/volume.glsl"

layout(local_size_x = warp_group_size) in;

layout(set = 2, binding = 0) buffer WarpBlock {
    uint warp[];  // it comes in as the occupancy
};

const uint run = virtual_slices / warp_group_size;

shared uint counts[warp_group_size];

void main() {
    const uint thread = gl_LocalInvocationID.x;
    uint count = 0;
    for (uint i = 0; i < run; ++i) count += warp[thread * run + i];
    counts[thread] = count;
    barrier();

    uint before = 0;
    uint total = 0;
    for (uint other = 0; other < warp_group_size; ++other) {
        before += other < thread ? counts[other] : 0;
        total += counts[other];
    }
    for (uint i = thread * run; i < (thread + 1) * run; ++i) {
        const uint occupied = warp[i];
        warp[i] = before * (volume.slices - 1) / max(total, 1);
        before += occupied;
    }
}
