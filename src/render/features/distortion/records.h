#ifndef LAMBENT_DISTORTION_RECORDS_H
#define LAMBENT_DISTORTION_RECORDS_H

#include "render/base/view/lens_records.h"

BEGIN_SHARED

struct WarpParams {
    Lens lens;
    mat3 source_from_lens;
    vec2 corner;  // of the target, in the picture
    vec2 focal;   // of the source
    vec2 principal;
};

END_SHARED

#endif
