// What forward/exporting.frag has left of each pixel.
#include "render/ssr/reflector.glsl"

layout(set = 2, binding = 13) uniform sampler2D depth;
layout(set = 2, binding = 14) uniform usampler2D diffusers;
layout(set = 2, binding = 15) uniform usampler2D lobes;  // those, or the reflectors

// False where nothing is.
bool find_surface(ivec2 pixel, out Hit hit) {
    const float stored = texelFetch(depth, pixel, 0).x;
    hit = hit_at(pixel + 0.5, stored);
    const vec4 normals = unpackSnorm4x8(texelFetch(diffusers, pixel, 0).w);
    hit.face_normal = direction_from_octahedral(normals.xy);
    hit.smooth_normal = direction_from_octahedral(normals.zw);
    return stored > 0.0;
}

Reflector lobe_at(ivec2 pixel) {
    return unpack_reflector(texelFetch(lobes, pixel, 0));
}
