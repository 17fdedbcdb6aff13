#ifndef LAMBENT_LAMP_FACES_RECORDS_H
#define LAMBENT_LAMP_FACES_RECORDS_H

#include "render/base/shared.h"

BEGIN_SHARED

struct LampFaceParams {
    mat3 place;  // its two half axes, and its relative middle
    vec3 radiance;
    uint is_disc;
};

END_SHARED

#endif
