#version 460
#include "render/transparency/extent.glsl"
