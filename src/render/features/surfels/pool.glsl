#ifndef LAMBENT_SURFELS_POOL_GLSL
#define LAMBENT_SURFELS_POOL_GLSL

#include "render/features/surfels/records.h"

// What the passes that keep the field share.
layout(set = 2, binding = 10) buffer NoteBlock {
    SurfelNotes notes[];
};
layout(set = 2, binding = 11) buffer RequestBlock {
    SurfelRequest requests[];  // those of the screen, and then one for each surfel
};

#endif
