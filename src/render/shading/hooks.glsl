// The material that a program is composed with: glTF's, or a user's. The compiler defines CODED for a user's, and
// CODED_ with the name of each hook that the user wrote.
#ifndef LAMBENT_SHADING_HOOKS_GLSL
#define LAMBENT_SHADING_HOOKS_GLSL

#include "render/scene/scene.glsl"
#include "render/shading/material/decals.glsl"
#include "render/shading/material/gltf.glsl"
#ifdef CODED
#include "render/shading/interface.glsl"
#endif

// Comes before a user's bxdf(), ambientResponse() or sky() is called for that point.
void enter_hooks(Hit hit) {
#ifdef CODED
    enter_code(hit);
#endif
}

// The footprint is as MaterialLookup has it. Returns false if a user's shader discards a ray's hit.
bool run_surface(Hit hit, float uv_footprint, bool is_front, SurfaceInput i, inout SurfaceOutput o) {
    enter_hooks(hit);
#ifdef CODED_surface
    const bool is_kept = run_surface_in_code(uv_footprint, is_front, i, o);
    o.metallic = saturate(o.metallic);
    o.ao = saturate(o.ao);
    if (!has_layer(material_of(hit), layer_transmission)) o.transmission = 0.0;
#else
    gltf_surface(MaterialLookup(material_of(hit), uv_footprint), i, o);
    const bool is_kept = true;
#endif
    if (may_have(layer_decals) && !has(hit.flags, instance_bare)) lay_decals(hit, o);
    return is_kept;
}

#endif
