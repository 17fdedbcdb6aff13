// The grid of points that the meters read.
#include "render/present/records.h"

layout(set = 2, binding = 1) writeonly buffer ReadingBlock {
    float readings[];
};

const float no_reading = -1.0;

// From 0 to 1 over the picture.
vec2 place_of_reading(uint index) {
    return (vec2(index % meter_side, index / meter_side) + 0.5) / meter_side;
}

float reading_of(vec3 light) {
    return dot(light, vec3(0.2126, 0.7152, 0.0722));
}
