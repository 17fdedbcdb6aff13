#ifndef LAMBENT_EDGES_RECORDS_H
#define LAMBENT_EDGES_RECORDS_H

#include "render/base/shared.h"

BEGIN_SHARED

struct EdgeParams {
    vec3 color;
    int width;
    float least_cosine;
};

END_SHARED

#endif
