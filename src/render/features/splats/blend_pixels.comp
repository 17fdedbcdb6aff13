#version 460
// For a GPU.
#include "render/features/splats/blend.glsl"
