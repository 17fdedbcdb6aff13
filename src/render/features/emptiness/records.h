#ifndef LAMBENT_EMPTINESS_RECORDS_H
#define LAMBENT_EMPTINESS_RECORDS_H

#include "render/base/shared.h"

BEGIN_SHARED

// What some pixel of a picture has.
const uint contents_covered = 1u << 0;
const uint contents_lit = 1u << 1;

END_SHARED

#endif
