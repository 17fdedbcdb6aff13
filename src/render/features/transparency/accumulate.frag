#version 460
#define HAS_LIGHTS
#include "render/features/transparency/accumulate.glsl"
