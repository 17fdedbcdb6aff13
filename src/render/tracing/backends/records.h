// Lambent's own hierarchy: eight children to a node, with boxes of a byte a side (after Ylitie et al. 2017).
#ifndef LAMBENT_TRACING_BACKENDS_RECORDS_H
#define LAMBENT_TRACING_BACKENDS_RECORDS_H

#include "render/base/shared.h"

BEGIN_SHARED

// Nodes and leaves are cells of one size, so invocations that are at different kinds share one fetch. On a CPU the
// fetches are most of the work.
const uint cell_words = 20;

struct Cell {
    uint words[cell_words];
};

// The host writes the last two words, and fit.comp the rest.
const uint cell_link = 18;
const uint cell_tag = 19;  // its top two bits are one of these three

// The children's corner and the size of a step, then a byte for each place: low x, y, z, and high x, y, z.
// The link is its first child; the others follow. The tag's low byte says which places are taken.
const uint cell_node = 0;
const uint node_boxes = 6;
// The vertices of two triangles, which may be the same. The link and the rest of the tag are their numbers.
const uint cell_triangles = 1;
// The inverse of its axes, and its translation. The link is its place in the list of instances.
const uint cell_instance = 2;
const uint instance_slot = 12;
const uint instance_root = 13;
const uint instance_options = 14;

const uint cell_type_shift = 30;
const uint cell_kinds_shift = 22;  // of all that a node or an instance holds, in its tag

const uint max_tree_depth = 16;  // levels of nodes, in a mesh or over the instances

// A workgroup's share of one level of a tree.
struct FitChunk {
    uint indices;    // of a mesh, in the rays' words
    uint positions;  // in the pool, or if they are displaced, in those words too
    uint is_displaced;
    uint first;
    uint count;
};

const uint fit_group_size = 64;

// The structures lie in "ray space": the world's axes, about an origin that seldom moves.
struct RayGlobals {
    vec3 origin_high;
    vec3 origin_low;
    Address words;  // indices, and displaced vertices
};

struct BvhGlobals {
    Address cells;
    uint root;
};

END_SHARED

#endif
