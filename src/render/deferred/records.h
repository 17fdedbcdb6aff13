#ifndef LAMBENT_DEFERRED_RECORDS_H
#define LAMBENT_DEFERRED_RECORDS_H

#include "render/common/shared.h"

BEGIN_SHARED

// Specialisation constant 6 is a shading model. A program with a BXDF of its own adds its index to the standard one.
const uint model_none = 0;  // nothing is there, or it is shaded forward
const uint model_standard = 1;
const uint last_model = 255;

const uint lighting_tile = 8;  // pixels

END_SHARED

#endif
