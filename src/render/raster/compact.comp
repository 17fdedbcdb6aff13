#version 460
// One subgroup turns a batch's masks into its list of visible instances, in order, and a draw for each level.
#include "render/base/compute.glsl"
#include "render/raster/records.h"
#include "render/raster/tables.glsl"

layout(constant_id = 0) const uint subgroup_size = 1;
layout(local_size_x_id = 0) in;

layout(set = 2, binding = 0) uniform CullingBlock {
    Culling culling;
};
layout(set = 2, binding = 1) readonly buffer MaskBlock {
    uint masks[];
};
layout(set = 2, binding = 2) writeonly buffer VisibleBlock {
    uint visible[];
};
layout(set = 2, binding = 3) writeonly buffer DrawBlock {
    Draw draws[];
};
layout(set = 2, binding = 4) buffer CountBlock {
    Counts counts[];
};

void write_draw(uint index, bool is_triangles, uint first_visible, uint instances) {
    const Level level = levels[index];
    // A task's y and z count instances; a device need not take more than 65535 along an axis.
    const uint rows = (instances + 32767) / 32768;
    const uvec3 tasks = uvec3((level.meshlet_count + meshlets_per_task - 1) / meshlets_per_task,
                              (instances + rows - 1) / max(rows, 1), rows);
    const bool by_tasks = culling.uses_tasks != 0 && tasks.x > 0 && uint64_t(tasks.x) * tasks.y * tasks.z <= max_tasks;
    draws[index] =
        Draw(IndexedCommand(level.index_count, by_tasks ? 0 : instances, level.first_index, 0, first_visible),
             by_tasks ? tasks : uvec3(0), instances, 0);
    if (instances == 0) return;
    atomicAdd(counts[culling.counter].instances, instances);
    atomicAdd(counts[culling.counter].triangles, is_triangles ? instances * (level.index_count / 3) : 0);
    atomicAdd(counts[culling.counter].draws, 1);
}

void main() {
    // A device may run the group as several smaller subgroups. The first then does it all.
    if (group_index() >= culling.batch_count || gl_SubgroupID != 0) return;
    const uint lanes = subgroupAdd(1u);
    const uint lane = subgroupExclusiveAdd(1u);
    const Batch batch = batches[group_index()];

    uint end = batch.first_visible;
    for (uint level = 0; level < batch.level_count; ++level) {
        const uint start = end;
        for (uint first = 0; first < batch.page_count; first += lanes) {
            const uint page = batch.first_page + first + lane;
            uint mask = first + lane < batch.page_count ? masks[page * max_level_count + level] : 0;
            const uint count = bitCount(mask);
            uint at = end + subgroupExclusiveAdd(count);
            end += subgroupAdd(count);
            for (; mask != 0; mask &= mask - 1) visible[at++] = pages[page].first_slot + findLSB(mask);
        }
        if (lane == 0) write_draw(batch.first_draw + level, batch.is_triangles != 0, start, end - start);
    }
}
