// What culling reads, and the draws that it writes.
#ifndef LAMBENT_GEOMETRY_RECORDS_H
#define LAMBENT_GEOMETRY_RECORDS_H

#include "render/common/shared.h"

BEGIN_SHARED

const uint page_size = 32;  // so that a word has a bit for each instance of a page
const uint max_level_count = 8;
const uint meshlets_per_task = 32;
const uint max_tasks = 1u << 22;  // in one draw; every device with mesh shaders takes that many

// A level of detail. Its places are words of the pool.
struct Level {
    uint first_index;
    uint index_count;
    uint first_meshlet;
    uint meshlet_count;
    float error;
};

// In the pool.
struct Meshlet {
    vec3 center;
    float radius;
    vec3 cone_axis;
    float cone_cutoff;
    uint first_vertex;
    uint vertex_count;
    uint first_triangle;  // a word for each, with a byte for each corner
    uint triangle_count;
    uint first_index;  // of the same triangles as plain indices
};

// The instances that share a geometry and a pipeline state. Each level of a batch is one draw.
struct Batch {
    uint geometry;
    uint first_page;
    uint page_count;
    uint first_draw;
    uint level_count;
    uint first_visible;
    uint is_triangles;
    uint casts_shadows;
};

// Neighbouring slots of the instance table that belong to one batch.
struct Page {
    uint batch;
    uint first_slot;
    uint slot_count;
};

struct IndexedCommand {
    uint index_count;
    uint instance_count;
    uint first_index;
    int vertex_offset;
    uint first_instance;  // a place in the list of visible instances
};

struct Draw {
    IndexedCommand whole;  // draws no instances if they are drawn meshlet by meshlet
    uvec3 tasks;
    uint instance_count;
    uint first_command;  // on the compute path, where the commands of its meshlets start
};

// The draws that share a pipeline state, and their room for meshlet commands.
struct Group {
    uint first_draw;
    uint draw_count;
    uint first_command;
    uint command_capacity;
    uint culls_back_faces;
};

const uint max_planes = 18;
const uint pyramid_tile = 8;  // pixels along a texel of the pyramid's finest level
const uint max_pyramid_levels = 13;

struct Pyramid {
    uvec4 levels[max_pyramid_levels];  // width, height, first texel
    uint level_count;
};

const uint phase_only = 0;
const uint phase_early = 1;  // what will probably hide much
const uint phase_late = 2;   // the rest, unless the early phase hid it

struct Culling {
    vec4 planes[max_planes];  // in relative space, facing inwards
    Pyramid pyramid;
    uint plane_count;
    uint page_count;
    uint batch_count;
    uint phase;
    uint has_history;
    uint uses_tasks;
    uint is_shadow;
    uint counter;         // which of the Counts it adds to
    float allowed_error;  // pixels
};

struct Counts {
    uint instances;
    uint triangles;
    uint draws;
    uint csg_overflows;
    uint csg_shortages;
    uint marched_reflections;
    uint queued_reflections;
    uint missed_reflections;  // by the march
    uint surfels;
};

struct PyramidParams {
    uvec2 corner;  // of the view in the depth image
};

struct ExpandParams {
    uint group_count;
};

struct DrawParams {
    uint first_draw;
    uint culls_back_faces;
};

END_SHARED

#endif
