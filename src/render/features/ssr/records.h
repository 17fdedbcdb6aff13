#ifndef LAMBENT_SSR_RECORDS_H
#define LAMBENT_SSR_RECORDS_H

#include "render/base/shared.h"

BEGIN_SHARED

struct SsrParams {
    float distance;   // metres
    float thickness;  // metres; 0 follows the size of a pixel
    uint steps;
    float intensity;
    float blur;
    float kept;  // the share of the picture that stays; 0 shows the reflections alone
};

END_SHARED

#endif
