#version 460
// Turns each batch's masks into its list of visible instances, in order, and a draw for each level. A subgroup takes
// one chunk of a batch.
#include "render/base/compute.glsl"
#include "render/base/math.glsl"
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
layout(set = 2, binding = 5) readonly buffer ChunkBlock {
    uint chunks[];  // the batch of each
};

void write_draw(uint index, bool is_triangles, uint first_visible, uint instances) {
    const Level level = levels[index];
    // A task's y and z count instances; a device need not take more than 65535 along an axis.
    const uint rows = (instances + 32767) / 32768;
    const uvec3 tasks = uvec3((level.meshlet_count + meshlets_per_task - 1) / meshlets_per_task,
                              (instances + rows - 1) / max(rows, 1), rows);
    const bool by_tasks = culling.uses_tasks != 0 && tasks.x > 0 && tasks.y * tasks.z <= max_tasks / tasks.x;
    draws[index] =
        Draw(IndexedCommand(level.index_count, by_tasks ? 0 : instances, level.first_index, 0, first_visible),
             by_tasks ? tasks : uvec3(0), instances, 0);
    if (instances == 0) return;
    atomicAdd(counts[culling.counter].instances, instances);
    atomicAdd(counts[culling.counter].triangles, is_triangles ? instances * (level.index_count / 3) : 0);
    atomicAdd(counts[culling.counter].draws, 1);
}

// The visible instances of one level, in the chunks from one up to another.
uint count_in(uint first_chunk, uint end_chunk, uint level) {
    uint count = 0;
    for (uint chunk = first_chunk; chunk < end_chunk; ++chunk)
        count += masks[(culling.page_count + chunk) * max_level_count + level];
    return count;
}

void main() {
    // A device may run the group as several smaller subgroups. The first then does it all.
    const uint chunk = group_index();
    if (chunk >= culling.chunk_count || subgroup_id != 0) return;
    const uint lanes = subgroupAdd(1u);
    const uint lane = subgroupExclusiveAdd(1u);
    const Batch batch = batches[chunks[chunk]];
    const uint first_page = (chunk - batch.first_chunk) * chunk_pages;
    const uint end_page = min(first_page + chunk_pages, batch.page_count);

    uint end = batch.first_visible;
    for (uint level = 0; level < batch.level_count; ++level) {
        const uint start = end;
        end += count_in(batch.first_chunk, chunk, level);
        for (uint first = first_page; first < end_page; first += lanes) {
            const uint page = batch.first_page + first + lane;
            uint mask = first + lane < end_page ? masks[page * max_level_count + level] : 0;
            const uint count = bitCount(mask);
            uint at = end + subgroupExclusiveAdd(count);
            end += subgroupAdd(count);
            for (; mask != 0; mask &= mask - 1) visible[at++] = pages[page].first_slot + findLSB(mask);
        }
        end += count_in(chunk + 1, batch.first_chunk + batch.chunk_count, level);
        if (lane == 0 && chunk == batch.first_chunk)
            write_draw(batch.first_draw + level, batch.is_triangles != 0, start, end - start);
    }
}
