#ifndef LAMBENT_SCENE_DEFORM_RECORDS_H
#define LAMBENT_SCENE_DEFORM_RECORDS_H

#include "render/scene/records.h"

BEGIN_SHARED

const uint deform_group_size = 64;

// A deformed mesh has so many words for each vertex: its position, normal and tangent, then its last position.
const uint deformed_words = 8;
const uint past_positions_offset = 5;

struct DeformJob {
    Streams source;
    Streams target;
    uint vertex_count;
    uint joint_weights;       // in the pool: a joint and a weight, so many times for each vertex
    uint weights_per_vertex;  // 0 without a skin
    uint first_joint;
    uint first_morph;
    uint morph_count;
    uint dual_quaternion_shares;  // in the pool; 0 if the skin is linear
    uint first_dual_joint;
};

// A joint's matrix as a stretch, and then a rigid motion. Quaternions are x, y, z, w.
struct DualJoint {
    vec4 real;
    vec4 dual;
    vec3 stretch[3];  // columns
};

struct Morph {
    uvec3 offsets;  // in the pool: of the positions, normals and tangents
    float weight;
};

END_SHARED

#endif
