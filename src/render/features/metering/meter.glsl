// The grid of points that the meters read.
#ifndef LAMBENT_METERING_METER_GLSL
#define LAMBENT_METERING_METER_GLSL

#include "render/base/math.glsl"
#include "render/features/metering/records.h"

layout(set = 2, binding = 1) writeonly buffer ReadingBlock {
    float readings[];
};

const float no_reading = -1.0;

// From 0 to 1 over the picture.
vec2 place_of_reading(uint index) {
    return (vec2(index % meter_side, index / meter_side) + 0.5) / meter_side;
}

#endif
