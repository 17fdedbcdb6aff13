// The lights of a view, in descriptor set 0.
#ifndef LAMBENT_SHADING_LIGHTS_LIGHTS_GLSL
#define LAMBENT_SHADING_LIGHTS_LIGHTS_GLSL

#include "render/shading/lights/records.h"

layout(constant_id = 104) const uint sources = 0;

layout(set = 0, binding = 7) uniform LightingBlock {
    Lighting lighting;
};
layout(set = 3, binding = 0) readonly buffer SunBlock {
    Sun suns[];
};
layout(set = 3, binding = 1) readonly buffer LampBlock {
    Lamp lamps[];
};
layout(set = 3, binding = 2) readonly buffer ClusterBlockBlock {
    ClusterBlock cluster_blocks[];
};
layout(set = 3, binding = 3) readonly buffer BlockLampBlock {
    uint block_lamps[];
};

// With a fraction. The first and the last slice have no outer ends.
float slice_at(float depth) {
    return clamp(log2(max(depth, 1e-30)) * lighting.clusters.slice_scale + lighting.clusters.slice_offset, 0.0,
                 slice_count - 0.5);
}

// Where a cluster's words start in the masks.
uint first_mask(ClusterBlock block, uint tile, uint slice) {
    return block.first_word * tiles_per_block * slice_count + (tile * slice_count + slice) * block.word_count;
}

#endif
