#version 460
#include "render/transparency/accumulate.glsl"
