#ifndef LAMBENT_PRESENT_RECORDS_H
#define LAMBENT_PRESENT_RECORDS_H

#include "render/base/shared.h"

BEGIN_SHARED

struct PresentParams {
    vec4 background;    // laid under the result; linear and premultiplied
    float least_alpha;  // 1 where the sky shows behind everything
    vec2 corner;        // if the source is scaled: where it goes, in pixels
    vec2 size;
    float paper_white;  // nits
    float peak;
};

END_SHARED

#endif
