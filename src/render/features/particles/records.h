#ifndef LAMBENT_PARTICLES_RECORDS_H
#define LAMBENT_PARTICLES_RECORDS_H

#include "render/base/shared.h"

BEGIN_SHARED

// As scene/particles.h has it.
struct Particle {
    vec3 position;
    float size;
    vec4 color;
    float angle;
    uint frame;
};

struct ParticleSource {
    vec3 origin;    // of the emitter; relative
    uvec2 frames;   // columns and rows
    uint material;  // with the instance flags
    float softness;
};

struct ParticleParams {
    vec3 right;
    vec3 up;
};

END_SHARED

#endif
