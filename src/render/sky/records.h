#ifndef LAMBENT_SKY_RECORDS_H
#define LAMBENT_SKY_RECORDS_H

#include "render/common/shared.h"

BEGIN_SHARED

struct BackgroundParams {
    float scale;
};

END_SHARED

#endif
