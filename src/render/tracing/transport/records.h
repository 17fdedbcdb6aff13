#ifndef LAMBENT_TRACING_TRANSPORT_RECORDS_H
#define LAMBENT_TRACING_TRANSPORT_RECORDS_H

#include "render/base/shared.h"

BEGIN_SHARED

// A surface weighs so many samples from the sky against each other, because a ray costs far more than they do.
const uint sky_samples = 2;

// Where rays from the eye start.
struct RayCamera {
    float near;
    float far;
    float lens_radius;
    float focus;
    float pixel_width;  // over which samples are spread
    uint culls_back_faces;
};

// Of more lamps than this, a point looks at a few that a light tree picks.
const uint most_listed_lamps = 16;

// A light tree (Conty Estevez and Kulla 2018) is a complete binary one. Its root is node 1, and the children of node n
// are 2n and 2n + 1.
struct LightNode {
    vec3 center;  // from the origin of the tables
    vec3 half_size;
    float power;
    float reach;  // beyond its box
    uint facing;  // the mean direction in which it shines, as four signed bytes; short if that is all round
    uint item;    // of a leaf
};

struct LightTree {
    uint first_word;
    uint leaf_count;  // a power of two
};

// For each slot of the instances, as a source of light. Its triangles come in runs, which are a tree's leaves.
struct EmissiveMesh {
    uint first_run;
    uint run_length;      // 0 if it does not shine
    uint first_triangle;  // in a table of the probabilities of picking each triangle of its mesh, or an earlier one
};

struct TriangleRun {
    uint slot;
    uint first;
    uint count;
    uint node;
};

// Where each table starts, in words.
struct LightTables {
    vec3 origin_high;
    vec3 origin_low;
    uint meshes;
    uint triangles;
    uint runs;
    LightTree emissive;
    LightTree lamps;
};

END_SHARED

#endif
