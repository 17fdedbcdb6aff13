#ifndef LAMBENT_SHADING_LIGHTS_CLUSTERS_GLSL
#define LAMBENT_SHADING_LIGHTS_CLUSTERS_GLSL

#include "render/shading/lights/lights.glsl"
#include "render/shading/material/table.glsl"

// Which lamps reach a point of the view.
layout(set = 0, binding = 17) readonly buffer ClusterMaskBlock {
    uint cluster_masks[];
};

struct Cluster {
    uint first_lamp;
    uint first_mask;
    uint word_count;
};

Cluster cluster_at(Hit hit) {
    uvec2 place = whole(hit.pixel) >> lighting.clusters.tile_shift;
    if (lanes_share_material) place = subgroupBroadcastFirst(place);
    const ClusterBlock block =
        cluster_blocks[(place.y >> block_shift) * lighting.clusters.block_columns + (place.x >> block_shift)];
    place &= (1u << block_shift) - 1;
    return Cluster(32 * block.first_word,
                   first_mask(block, (place.y << block_shift) + place.x, whole(slice_at(hit.depth))), block.word_count);
}

uint own_mask(Cluster cluster, uint word) {
    return cluster_masks[cluster.first_mask + word];
}

// A CPU's lanes walk the lamps of all their clusters together, and read each lamp once (Drobot 2017).
uint shared_mask(Cluster cluster, uint word) {
    return lanes_share_material ? subgroupOr(own_mask(cluster, word)) : own_mask(cluster, word);
}

// Runs the statement that follows for the index of each lamp in a mask.
#define FOR_EACH_LAMP(index, cluster, mask_of)                                       \
    for (uint word = 0; word < cluster.word_count; ++word)                           \
        for (uint mask = mask_of(cluster, word), index; mask != 0; mask &= mask - 1) \
            if (index = block_lamps[cluster.first_lamp + 32 * word + findLSB(mask)], true)

#endif
