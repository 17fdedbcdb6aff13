#version 460
#define HAS_LIGHTS
#include "render/features/deferred/gbuffer.glsl"
#include "render/raster/fragment.glsl"
#include "render/raster/thin.glsl"

layout(location = 1) out uvec4 first;
layout(location = 2) out uvec4 second;

void main() {
    const Fragment fragment = run_material();
    write_thin(fragment.hit);
    const Texels texels =
        model == model_none ? Texels(uvec4(0), uvec4(0)) : pack_surface(fragment.hit, fragment.surface);
    first = texels.first;
    second = texels.second;
}
