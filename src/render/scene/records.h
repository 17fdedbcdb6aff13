// What shaders know of the scene.
#ifndef LAMBENT_SCENE_RECORDS_H
#define LAMBENT_SCENE_RECORDS_H

#include "render/base/shared.h"

BEGIN_SHARED

// What all views of a frame share.
struct Globals {
    Address pool_address;
    Address instance_address;
    uint slot_count;  // of the instances

    // The rest is for users' shaders. The eye is the main view's, so that shadows see the shape that it does.
    float time;
    float past_time;
    vec3 eye;
    vec3 eye_forward;
    float near;
    float far;
    vec3 fog_color;
    float fog_density;
    float fog_start;
    uint view_mode;
};

// Where each stream starts in the pool, in words; 0 where there is none.
struct Streams {
    uint positions;
    uint normals;   // octahedral, two 16-bit values
    uint tangents;  // the same, with the bitangent's sign in the lowest bit
    uint uvs[2];
    uint colors;  // four halves
};

struct Geometry {
    Streams streams;
    vec3 center;
    vec3 half_size;
    float error_scale;  // how much a skin enlarges the errors of the levels
    uint deformed;      // if not 0, the bounds of its meshlets do not hold
    float point_width;  // of a point cloud's points; else 0
};

struct Instance {
    mat3 axes;
    vec3 translation_high;
    vec3 translation_low;
    uint geometry;
    uint material;  // with the flags below
    uvec2 color;    // four halves
    vec4 region;
    float reach;  // metres that its material may move a vertex
    uint motion;  // one more than its place in the frame's motions; 0 if it is at rest
    uint cut;     // as csg/records.h has it
};

// How an instance was in the last frame.
struct Motion {
    mat3 axes;
    vec3 shift;      // of its translation
    uint positions;  // in the pool, if it was deformed otherwise; else 0
};

const uint instance_mirror_shift = 21;
const uint instance_material_bits = (1u << instance_mirror_shift) - 1;
const uint max_mirrors = 63;          // the bits above the material's hold 0, or one more than a mirror's index
const uint instance_bare = 1u << 27;  // no decal shows on it
const uint instance_mirrored = 1u << 28;
const uint instance_unshadowed = 1u << 29;
const uint instance_unlit = 1u << 30;
const uint instance_skyless = 1u << 31;

// The constant `carried` says what a pass's vertices carry.
const uint carries_surface = 1u << 0;  // the position and the normal
const uint carries_tangents = 1u << 1;
const uint carries_uv0 = 1u << 2;
const uint carries_uv1 = 1u << 3;
const uint carries_colors = 1u << 4;
const uint carries_regions = 1u << 5;
const uint carries_scale = 1u << 6;
const uint carries_point_size = 1u << 7;
const uint carries_material = 1u << 8;
const uint carries_motion = 1u << 9;
const uint carries_cut = 1u << 10;
// These two are no attributes. They move depth towards the eye, by one step and by two, so that a decal wins over the
// wall whose plane it lies in.
const uint lifted_once = 1u << 11;
const uint lifted_twice = 1u << 12;
// On a device with no wireframe fill: the index buffer only counts, so that a triangle's corners can be told apart, and
// for triangles, what is not near an edge is discarded.
const uint pulls_indices = 1u << 13;
const uint carries_corner = 1u << 14;

END_SHARED

#endif
