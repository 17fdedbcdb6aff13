// FrameGraph::add_compute folds a long dispatch into rows.
uint group_index() {
    return gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
}

// For groups that each take a square of an image, row by row.
ivec2 pixel_in_tiles(uvec2 size, uint side) {
    const uint columns = (size.x + side - 1) / side;
    return ivec2(side * uvec2(group_index() % columns, group_index() / columns) +
                 uvec2(gl_LocalInvocationID.x % side, gl_LocalInvocationID.x / side));
}

uint thread_index() {
    return group_index() * gl_WorkGroupSize.x + gl_LocalInvocationID.x;
}
