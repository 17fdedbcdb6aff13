// The batches of the scene, in descriptor set 0.
#ifndef LAMBENT_RASTER_TABLES_GLSL
#define LAMBENT_RASTER_TABLES_GLSL

#include "render/scene/batch_records.h"

layout(set = 0, binding = 3) readonly buffer BatchBlock {
    Batch batches[];
};
layout(set = 0, binding = 4) readonly buffer PageBlock {
    Page pages[];
};
layout(set = 0, binding = 5) readonly buffer LevelBlock {
    Level levels[];  // one for each draw
};

#endif
