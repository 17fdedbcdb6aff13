// The pyramid of nearest depths is one image, half as high again as its finest level. The coarser levels lie side by
// side below that one. They are not mip levels, as some drivers give neighbouring invocations the same level's size.
#ifndef LAMBENT_BASE_MARCH_PYRAMID_GLSL
#define LAMBENT_BASE_MARCH_PYRAMID_GLSL

#include "render/base/march/records.h"

ivec2 finest_level_size(ivec2 image_size) {
    return ivec2(image_size.x, image_size.y / 3 * 2);
}

ivec2 level_corner(ivec2 finest, int level) {
    return level == 0 ? ivec2(0) : ivec2(finest.x - (2 * finest.x >> level), finest.y);
}

#endif
