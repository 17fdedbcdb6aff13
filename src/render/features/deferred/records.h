#ifndef LAMBENT_DEFERRED_RECORDS_H
#define LAMBENT_DEFERRED_RECORDS_H

#include "render/base/shared.h"

BEGIN_SHARED

const uint lighting_tile = 8;  // pixels

END_SHARED

#endif
