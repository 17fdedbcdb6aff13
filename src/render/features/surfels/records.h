#ifndef LAMBENT_SURFELS_RECORDS_H
#define LAMBENT_SURFELS_RECORDS_H

#include "render/base/records.h"
#include "render/shading/inputs/surfel_records.h"

BEGIN_SHARED

// A surface that has no surfel.
struct SurfelRequest {
    vec3 position;
    uint normal;
    uint stamp;   // 0 if nothing is asked
    uint bucket;  // that it claims
};

// What the pool keeps of a surfel, beside what shading reads.
struct SurfelNotes {
    Surfel traced;  // a key says that there is news, and a negative age that the surface has gone
    uint stamp;
    float guide[16];  // how bright each cell of its hemisphere has been: four around by four high
};

struct DueSurfel {
    uint index;
    uint stamp;
};

const uint screen_requests_side = 128;
const uint screen_requests = screen_requests_side * screen_requests_side;
const uint claimant_bits = 24;  // of a claim; those above say how good its place is
const uint guide_cells = 16;
const uint listed_in_a_run = 64;  // by one invocation
const uint runs_in_a_group = 64;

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

// The lists that allot.comp makes.
const uint list_free = 0;
const uint list_winners = 1;
const uint list_due = 2;

struct TendParams {
    uint disturbances;
};

struct SurfelTraceParams {
    uint max_crossings;
    float least_share;  // of a frame's light, that a mature surfel takes
};

END_SHARED

#endif
