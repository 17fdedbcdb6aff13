#version 460
#define HALF_RATE
#define HAS_LIGHTS
#include "render/features/transparency/accumulate.glsl"
