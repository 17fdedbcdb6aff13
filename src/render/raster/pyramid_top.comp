#version 460
// The coarser levels are so small that one group makes them all.
#include "render/raster/records.h"

layout(local_size_x = 128) in;

layout(set = 2, binding = 0) uniform ShapeBlock {
    Pyramid shape;
};
layout(set = 2, binding = 1) coherent buffer PyramidBlock {
    float pyramid[];
};

void main() {
    for (uint level = 1; level < shape.level_count; ++level) {
        const uvec4 fine = shape.levels[level - 1];
        const uvec4 coarse = shape.levels[level];
        for (uint i = gl_LocalInvocationID.x; i < coarse.x * coarse.y; i += gl_WorkGroupSize.x) {
            const uvec2 low = 2 * uvec2(i % coarse.x, i / coarse.x);
            const uvec2 high = min(low + 1, fine.xy - 1);
            const uvec2 rows = fine.z + uvec2(low.y, high.y) * fine.x;
            pyramid[coarse.z + i] = min(min(pyramid[rows.x + low.x], pyramid[rows.x + high.x]),
                                        min(pyramid[rows.y + low.x], pyramid[rows.y + high.x]));
        }
        memoryBarrierBuffer();
        barrier();
    }
}
