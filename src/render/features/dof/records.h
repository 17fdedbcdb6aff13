#ifndef LAMBENT_DOF_RECORDS_H
#define LAMBENT_DOF_RECORDS_H

#include "render/base/shared.h"

BEGIN_SHARED

const int dof_tile = 8;  // texels, at half the picture's resolution

// A blur circle's radius is in those texels too, and is negative in front of the focus.
struct DofParams {
    float focus;        // metres
    float lens_radius;  // as it would be seen at the focus
    float greatest_radius;
    uint max_taps;
};

END_SHARED

#endif
