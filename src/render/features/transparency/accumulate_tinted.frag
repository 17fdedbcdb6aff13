#version 460
#define TINTED
#define HAS_LIGHTS
#include "render/features/transparency/accumulate.glsl"
