#ifndef LAMBENT_SCENE_MOTIONS_GLSL
#define LAMBENT_SCENE_MOTIONS_GLSL

#include "render/scene/records.h"

layout(set = 3, binding = 7) readonly buffer MotionBlock {
    Motion motions[];
};

#endif
