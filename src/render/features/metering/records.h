#ifndef LAMBENT_METERING_RECORDS_H
#define LAMBENT_METERING_RECORDS_H

#include "render/base/shared.h"

BEGIN_SHARED

// The meters read a square grid of points.
const uint meter_side = 64;

END_SHARED

#endif
