#version 460
// For a view that traces the light from around. It is left out here, and render/indirect adds it.
#include "render/forward/forward.glsl"

layout(location = 0) out vec4 color;
layout(location = 1) out uvec4 packed_reflector;
layout(location = 2) out uvec4 packed_diffuser;  // the face's normal and the smooth one take its roughness's place

void main() {
    Hit hit;
    const SurfaceOutput s = run_material(hit);
    color = shade_fragment(hit, s);

    const bool has_rays = has(sources, source_specular_rays) && reflector.roughness <= lighting.roughest_reflection;
    if (has_rays) {
        color.rgb -= reflector.light;
    } else if (!has(sources, source_ssr) || reflector.roughness > lighting.roughest_reflection) {
        diffuser.weight += reflector.weight;
        diffuser.light += reflector.light;
        reflector = dimmed(reflector, 0.0);
    }
    if (has(sources, source_diffuse_rays)) color.rgb -= diffuser.light;
    color.rgb = max(color.rgb, 0.0);
    packed_reflector = pack_reflector(reflector);
    packed_diffuser = uvec4(
        pack_reflector(diffuser).xyz,
        packSnorm4x8(vec4(octahedral_from_direction(hit.face_normal), octahedral_from_direction(hit.smooth_normal))));
}
