#ifndef LAMBENT_PROBES_RECORDS_H
#define LAMBENT_PROBES_RECORDS_H

#include "render/base/shared.h"

BEGIN_SHARED

// A part of the sphere. Each face of the cube has 4x4 of them, and each of those 4x4 more, three times over.
struct Patch {
    vec3 middle;
    float solid_angle;
    vec3 energy;
    vec3 centre_of_light;  // so that a sun keeps its place however large its patch is
};

const uint coarse_patches = 6 * 16;
const uint first_middle_patch = coarse_patches;
const uint first_fine_patch = first_middle_patch + 16 * coarse_patches;
const uint patch_count = first_fine_patch + 256 * coarse_patches;

struct FilterParams {
    uint left;  // of a square's gutter, in the atlas
    uint side;
    float alpha;  // GGX's
};

struct FaceParams {
    uvec2 corner;
    float gain;
};

END_SHARED

#endif
