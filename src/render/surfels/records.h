#ifndef LAMBENT_SURFELS_RECORDS_H
#define LAMBENT_SURFELS_RECORDS_H

#include "render/common/dispatch_records.h"

BEGIN_SHARED

// Surfels lie in "field space": the world's axes, about an origin that seldom moves. It is cut into cells, which are
// larger far from the eye. A cell has a surfel for each way that its surfaces face, and more if a wall parts them.
struct FieldShape {
    vec3 field_from_relative;
    vec3 eye;              // of the main view
    float cell_per_metre;  // of the distance from there
    float least_cell;
    float greatest_cell;
    uint bucket_mask;
    uint capacity;
    uint frame;
};

// Its light is not exposed.
struct Surfel {
    uint key;  // of its cell; 0 if it is free
    uint bucket;
    vec3 position;
    uint normal;
    float size;      // of its cell
    uvec2 nearness;  // of a wall along each of four tangents: the cell's size over the distance, as halves
    float age;       // the times that it has been traced since the light last changed; 0 until it first is

    // All light but the sky's, the suns' and the lamps' own, in two bands of spherical harmonics: the integrals over
    // the hemisphere of the radiance, and of the radiance times the direction.
    vec3 band0;
    mat3 band1;  // a column for each colour
    float sky;   // the share that it sees
};

// A surface that has no surfel.
struct SurfelRequest {
    vec3 position;
    uint normal;
    uint stamp;   // 0 if nothing is asked
    uint bucket;  // that it claims
};

struct DueSurfel {
    uint index;
    uint stamp;
};

const uint probed_buckets = 3;  // from that of a key
const uint screen_requests_side = 128;
const uint screen_requests = screen_requests_side * screen_requests_side;
const uint claimant_bits = 24;  // of a claim; those above say how good its place is
const uint guide_cells = 16;
const uint allotting_threads = 128;

// A surfel's stamp is the frame in which it was last seen. One that is only seen by another gets an older stamp than
// that has, so the field spreads a few bounces from the screen and no further.
const uint surfel_lifetime = 60;  // frames
const uint stamp_decay = 15;

// Until this age a surfel follows the light rather than averaging it, for each trace still adds a bounce.
const float mature_age = 10.0f;
const uint mature_turns = 4;  // it is then traced once in so many frames

// Where the light has changed.
struct Disturbance {
    vec3 low;
    vec3 high;
};

struct TendParams {
    uint disturbances;
};

END_SHARED

#endif
