#version 460
#define HAS_LIGHTS
// clang-format off: each of these stands on those before it
#include "render/material/fragment.glsl"
#include "render/lighting/illumination.glsl"
#include "render/deferred/gbuffer.glsl"
#include "render/prepass/thin.glsl"
// clang-format on

layout(location = 1) out uvec4 first;
layout(location = 2) out uvec4 second;

void main() {
    Hit hit;
    const SurfaceOutput s = run_material(hit);
    write_thin(hit);
    const Texels texels = model == model_none ? Texels(uvec4(0), uvec4(0)) : pack_surface(hit, s);
    first = texels.first;
    second = texels.second;
}
