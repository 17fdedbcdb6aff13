// The batches that the device culls, and the draws that it writes for them.
#ifndef LAMBENT_SCENE_BATCH_RECORDS_H
#define LAMBENT_SCENE_BATCH_RECORDS_H

#include "render/base/shared.h"

BEGIN_SHARED

const uint page_size = 32;     // so that a word has a bit for each instance of a page
const uint chunk_pages = 256;  // that one subgroup lists the visible instances of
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

const uint meshlet_words = 13;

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
    uint first_chunk;
    uint chunk_count;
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

END_SHARED

#endif
