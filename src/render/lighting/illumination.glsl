// Every source of light, and how the built-in surface answers it.
#ifndef LAMBENT_LIGHTING_ILLUMINATION_GLSL
#define LAMBENT_LIGHTING_ILLUMINATION_GLSL

// clang-format off: each of these stands on those before it
#include "render/lighting/lights.glsl"
#include "render/lighting/clusters.glsl"
#include "render/flat/lights.glsl"
#include "render/shadows/filter.glsl"
#include "render/shadows/cascades.glsl"
#include "render/shadows/lamp_maps.glsl"
#include "render/shadows/traced.glsl"
#include "render/sky/sky.glsl"
#include "render/probes/probes.glsl"
#include "render/mirrors/mirrors.glsl"
#include "render/lighting/surroundings.glsl"
#include "render/ssao/ssao.glsl"
#include "render/surfels/field.glsl"
#include "render/ssr/reflector.glsl"
#include "render/material/bxdf.glsl"
#include "render/transmission/refraction.glsl"
#include "render/fog/fog.glsl"
// clang-format on

#endif
