#ifndef LAMBENT_DENOISER_RECORDS_H
#define LAMBENT_DENOISER_RECORDS_H

#include "render/tracing/transport/records.h"

BEGIN_SHARED

// What a pixel shows, with no noise: the mean over it.
struct Guide {
    vec3 albedo;
    vec3 normal;
    float coverage;
};

struct GuideParams {
    RayCamera camera;
    uint first_sample;
    uint least_samples;  // a pixel in which these agree takes no more
    uint most_samples;
    float weight;  // with which their mean is added to the guide
};

END_SHARED

#endif
