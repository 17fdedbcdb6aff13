#ifndef LAMBENT_CAUSTICS_RECORDS_H
#define LAMBENT_CAUSTICS_RECORDS_H

#include "render/base/shared.h"

BEGIN_SHARED

// The photons that one light aims at one instance. They start from the black or the white squares of a chessboard.
struct Beam {
    vec4 sphere;  // around the instance; relative
    uint slot;
    uint light;  // with the suns first
    uint side;   // of the board
    uint first_group;
};

const uint least_beam_side = 16;  // each is a multiple of it, and so fills whole workgroups
// Illuminance is summed as integers, so that the order of the photons does not matter.
const float counts_per_lux = 16384.0f;

struct PhotonParams {
    uint noise;
};

END_SHARED

#endif
