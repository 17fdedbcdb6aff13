#ifndef LAMBENT_BASE_MARCH_RECORDS_H
#define LAMBENT_BASE_MARCH_RECORDS_H

#include "render/base/shared.h"

BEGIN_SHARED

const int nearest_level_count = 7;

struct NearestParams {
    int level;
};

END_SHARED

#endif
