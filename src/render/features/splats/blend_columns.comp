#version 460
// For a CPU, where a tile is then one subgroup, which fetches each splat once.
#define ROWS 8
#include "render/features/splats/blend.glsl"
