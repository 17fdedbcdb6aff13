#version 460
// For a view that traces the light from around. It is left out here, and a later pass adds it.
#define HAS_LIGHTS
#include "render/raster/forward.glsl"

layout(location = 0) out vec4 color;
layout(location = 1) out uvec4 packed_specular;
layout(location = 2) out uvec4 packed_diffuse;  // the face's normal and the smooth one take its roughness's place

void main() {
    const Fragment fragment = run_material();
    const Hit hit = fragment.hit;
    const ShadedFragment shaded = shade_fragment(hit, fragment.surface);
    color = shaded.color;
    Lobe specular = shaded.shading.specular;
    Lobe diffuse = shaded.shading.diffuse;

    const bool has_rays = has(sources, source_specular_rays) && specular.roughness <= lighting.roughest_reflection;
    if (has_rays) {
        color.rgb -= specular.light;
    } else if (!has(sources, source_ssr) || specular.roughness > lighting.roughest_reflection) {
        diffuse.weight += specular.weight;
        diffuse.light += specular.light;
        specular = dimmed(specular, 0.0);
    }
    if (has(sources, source_diffuse_rays)) color.rgb -= diffuse.light;
    color.rgb = max(color.rgb, 0.0);
    packed_specular = pack_lobe(specular);
    packed_diffuse = uvec4(pack_lobe(diffuse).xyz, packSnorm4x8(vec4(octahedral_from_direction(hit.face_normal),
                                                                     octahedral_from_direction(hit.smooth_normal))));
}
