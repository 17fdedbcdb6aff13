#ifndef LAMBENT_BASE_COMPUTE_GLSL
#define LAMBENT_BASE_COMPUTE_GLSL

#include "render/base/records.h"

// Which part of a pass's work falls to this invocation. FrameGraph::add_compute folds a long dispatch into rows.
#ifdef RAYS_PIPELINE
#extension GL_EXT_ray_tracing : require

uint thread_index() {
    return gl_LaunchIDEXT.y * gl_LaunchSizeEXT.x + gl_LaunchIDEXT.x;
}

uint group_index() {
    return thread_index() / ray_group_size;
}

uint index_in_group() {
    return thread_index() % ray_group_size;
}

uint group_count() {
    return gl_LaunchSizeEXT.x / ray_group_size * gl_LaunchSizeEXT.y;
}
#else
uint group_index() {
    return gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
}

uint index_in_group() {
    return gl_LocalInvocationID.x;
}

uint group_count() {
    return gl_NumWorkGroups.x * gl_NumWorkGroups.y;
}

// A macro, because gl_WorkGroupSize cannot be read before the shader has declared it.
#define thread_index() (group_index() * gl_WorkGroupSize.x + index_in_group())
#endif

// For a group that takes one square of an image. They are numbered row by row.
ivec2 pixel_in_tile(uint tile, uvec2 size, uint side) {
    const uint columns = (size.x + side - 1) / side;
    return ivec2(side * uvec2(tile % columns, tile / columns) +
                 uvec2(index_in_group() % side, index_in_group() / side));
}

ivec2 pixel_in_tiles(uvec2 size, uint side) {
    return pixel_in_tile(group_index(), size, side);
}

#endif
