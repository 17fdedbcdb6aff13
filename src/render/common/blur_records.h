#ifndef LAMBENT_COMMON_BLUR_RECORDS_H
#define LAMBENT_COMMON_BLUR_RECORDS_H

#include "render/common/shared.h"

BEGIN_SHARED

struct PasteParams {
    uint first_row;
    uint row_count;
    float gain;
    float least_alpha;
};

END_SHARED

#endif
