// The lobes that the opaque pass has stored for each pixel, when the light from around is traced.
#ifndef LAMBENT_SHADING_STORED_LOBES_GLSL
#define LAMBENT_SHADING_STORED_LOBES_GLSL

#include "render/base/view/view.glsl"
#include "render/shading/lobe.glsl"

layout(set = 2, binding = 13) uniform sampler2D depth;
layout(set = 2, binding = 14) uniform usampler2D diffuse_lobes;
layout(set = 2, binding = 15) uniform usampler2D lobes;  // those, or the specular_lobes

// False where nothing is.
bool find_surface(ivec2 pixel, out Hit hit) {
    const float stored = texelFetch(depth, pixel, 0).x;
    hit = hit_at(pixel + 0.5, stored);
    const vec4 normals = unpackSnorm4x8(texelFetch(diffuse_lobes, pixel, 0).w);
    hit.face_normal = direction_from_octahedral(normals.xy);
    hit.smooth_normal = direction_from_octahedral(normals.zw);
    return stored > 0.0;
}

Lobe lobe_at(ivec2 pixel) {
    return unpack_lobe(texelFetch(lobes, pixel, 0));
}

#endif
