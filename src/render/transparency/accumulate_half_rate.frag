#version 460
#define HALF_RATE
#include "render/transparency/accumulate.glsl"
