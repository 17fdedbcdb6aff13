// The material that a program is composed with: glTF's, or a user's. The compiler of code/ defines CODED, and CODED_
// with the name of each hook that the user wrote.
#ifndef LAMBENT_MATERIAL_HOOKS_GLSL
#define LAMBENT_MATERIAL_HOOKS_GLSL

// clang-format off: each of these stands on those before it
#include "render/scene/scene.glsl"
#include "render/code/stages.glsl"
#include "render/material/contract.glsl"
#include "render/material/table.glsl"
#include "render/material/gltf.glsl"
// clang-format on

#ifdef CODED
#include "render/code/interface.glsl"
#endif

void enter_material(Hit hit) {
    material_index = hit.flags & instance_material_bits;
#ifdef CODED
    hit_in_code = hit;
    enter_code(globals.time);
#endif
}

void run_surface(SurfaceInput i, inout SurfaceOutput o) {
#ifdef CODED_surface
    yours_surface(i, o);
    o.metallic = saturate(o.metallic);
    o.ao = saturate(o.ao);
    if (!has_layer(layer_transmission)) o.transmission = 0.0;
#else
    DefaultSurface(i, o);
#endif
}

#endif
