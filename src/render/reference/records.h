#ifndef LAMBENT_REFERENCE_RECORDS_H
#define LAMBENT_REFERENCE_RECORDS_H

#include "render/common/shared.h"

BEGIN_SHARED

// The pixels of a square of this side stop together. Its record is how many samples they took, or 0 while they go on.
const uint path_tile = 8;
// Samples come in epochs. The first has so many, and each of the others as many as all before it.
const uint first_epoch = 8;

// The sky is cut into a grid of UVs. Each cell has some of the tickets, all of which are as likely to be drawn.
const uint sky_rows = 256;
const uint sky_columns = 2 * sky_rows;
const uint sky_ticket_count = 1u << 18;

// For each slot of the instances, as a source of light.
struct Glow {
    float chance;         // that it or an earlier one is picked
    uint first_triangle;  // in a table of such chances within each mesh
    uint triangle_count;
};

struct PathParams {
    uint first_sample;
    uint sample_count;
    uint bounces;
    float clamp;
    float near;
    float far;
    float lens_radius;
    float focus;
    float pixel_width;  // over which samples are spread
    float sky_turn;     // in whole turns
    uint lamp_count;
    uint slot_count;
    uint culls_back_faces;
};

struct SettleParams {
    uint samples;  // so far
    float noise;
};

END_SHARED

#endif
