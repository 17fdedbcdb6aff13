#version 460
// The compute path's first step. One subgroup gives each draw of a group a command for every meshlet of every instance,
// while there is room. The other draws stay whole.
#include "render/base/math.glsl"
#include "render/raster/tables.glsl"

layout(constant_id = 0) const uint subgroup_size = 1;
layout(local_size_x_id = 0) in;

layout(set = 2, binding = 0) readonly buffer GroupBlock {
    Group groups[];
};
layout(set = 2, binding = 1) buffer DrawBlock {
    Draw draws[];
};
layout(set = 2, binding = 2) writeonly buffer CommandCountBlock {
    uint command_counts[];  // by group
};

void main() {
    if (subgroup_id != 0) return;
    const uint lanes = subgroupAdd(1u);
    const uint lane = subgroupExclusiveAdd(1u);
    const Group group = groups[gl_WorkGroupID.x];
    const uint too_many = group.command_capacity + 1;

    uint end = 0;
    uint used = 0;
    for (uint first = 0; first < group.draw_count; first += lanes) {
        const uint index = group.first_draw + first + lane;
        const bool exists = first + lane < group.draw_count;
        const uint meshlets = exists ? levels[index].meshlet_count : 0;
        const uint wanted =
            meshlets > 0 ? min(meshlets * min(draws[index].instance_count, too_many / meshlets + 1), too_many) : 0;
        const uint at = end + subgroupExclusiveAdd(wanted);
        end = min(end + subgroupAdd(wanted), too_many);
        if (exists) draws[index].first_command = at;
        if (wanted > 0 && at + wanted < too_many) {
            draws[index].whole.instance_count = 0;
            used = at + wanted;
        }
    }
    used = subgroupMax(used);
    if (lane == 0) command_counts[gl_WorkGroupID.x] = used;
}
