#ifndef LAMBENT_SHADING_INPUTS_SURFEL_RECORDS_H
#define LAMBENT_SHADING_INPUTS_SURFEL_RECORDS_H

#include "render/base/shared.h"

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

const uint probed_buckets = 3;  // from that of a key

END_SHARED

#endif
