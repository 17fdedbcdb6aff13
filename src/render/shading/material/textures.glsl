// The scene's textures. texture_at gives a TableTexture, which GLSL's functions of a sampler2D take.
#ifndef LAMBENT_SHADING_MATERIAL_TEXTURES_GLSL
#define LAMBENT_SHADING_MATERIAL_TEXTURES_GLSL

#include "render/base/shared.h"

#ifdef LACKS_TEXTURE_ARRAY
#include "render/shading/material/texture_atlas.glsl"
#define texture_at(index) TableTexture(index)
#define shared_texture_at(index) TableTexture(index)
#else
layout(set = 1, binding = 0) uniform sampler2D textures[];
#define TableTexture sampler2D
#define texture_at(index) textures[nonuniformEXT(index)]
// For an index that is the same in all the invocations that run together.
#define shared_texture_at(index) textures[index]
#endif

#endif
