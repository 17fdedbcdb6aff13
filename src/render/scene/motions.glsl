#ifndef LAMBENT_SCENE_MOTIONS_GLSL
#define LAMBENT_SCENE_MOTIONS_GLSL

#include "render/scene/records.h"

layout(set = 0, binding = 24) readonly buffer MotionBlock {
    Motion motions[];
};

#endif
