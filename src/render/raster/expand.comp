#version 460
// The compute path's second step. Each thread culls one meshlet of one instance, and writes its command.
#include "render/base/compute.glsl"
#include "render/raster/meshlet.glsl"
#include "render/raster/tables.glsl"

layout(local_size_x = 64) in;

layout(set = 2, binding = 2) readonly buffer GroupBlock {
    Group groups[];
};
layout(set = 2, binding = 3) readonly buffer DrawBlock {
    Draw draws[];
};
layout(set = 2, binding = 4) readonly buffer CommandCountBlock {
    uint command_counts[];
};
layout(set = 2, binding = 5) readonly buffer VisibleBlock {
    uint visible[];
};
layout(set = 2, binding = 6) writeonly buffer CommandBlock {
    IndexedCommand commands[];
};
layout(push_constant, scalar) uniform ParamBlock {
    ExpandParams params;
};

// The last draw whose commands start at or before this one.
uint find_draw(Group group, uint command) {
    uint found = 0;
    for (uint step = 1u << findMSB(group.draw_count); step > 0; step /= 2) {
        if (found + step < group.draw_count && draws[group.first_draw + found + step].first_command <= command)
            found += step;
    }
    return group.first_draw + found;
}

void main() {
    uint owner = 0;
    for (uint i = 1; i < params.group_count; ++i) owner += uint(groups[i].first_command <= thread_index());
    const Group group = groups[owner];
    const uint command = thread_index() - group.first_command;
    if (command >= command_counts[owner]) return;

    const uint draw = find_draw(group, command);
    const Level level = levels[draw];
    const uint index = command - draws[draw].first_command;
    const uint place = draws[draw].whole.first_instance + index / level.meshlet_count;
    const Meshlet meshlet = meshlet_at(level.first_meshlet, index % level.meshlet_count);
    const bool is_drawn = is_visible(meshlet, instance_at(visible[place]), group.culls_back_faces != 0);
    commands[thread_index()] =
        IndexedCommand(3 * meshlet.triangle_count, uint(is_drawn), meshlet.first_index, 0, place);
}
