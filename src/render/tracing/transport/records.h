#ifndef LAMBENT_TRACING_TRANSPORT_RECORDS_H
#define LAMBENT_TRACING_TRANSPORT_RECORDS_H

#include "render/base/shared.h"

BEGIN_SHARED

// A surface weighs so many samples from the sky against each other, because a ray costs far more than they do.
const uint sky_samples = 2;

// For each slot of the instances, as a source of light.
struct EmissiveMesh {
    float cumulative;     // the probability that it or an earlier one is picked
    uint first_triangle;  // in a table of such probabilities within each mesh
    uint triangle_count;
};

END_SHARED

#endif
