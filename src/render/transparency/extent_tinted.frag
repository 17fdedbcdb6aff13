#version 460
#define TINTED
#include "render/transparency/extent.glsl"
