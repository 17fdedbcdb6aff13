// A surface in eight words, beside its depth and the thin G-buffer's smooth normal.
#ifndef LAMBENT_DEFERRED_GBUFFER_GLSL
#define LAMBENT_DEFERRED_GBUFFER_GLSL

#include "render/scene/records.h"
#include "render/shading/lights/lights.glsl"
#include "render/shading/material/bxdf.glsl"

layout(constant_id = 106) const uint model = model_standard;

struct Texels {
    uvec4 first;   // the shading model and the face's normal; the normal; the flags; four fractions
    uvec4 second;  // albedo; a dielectric's reflectance; exposed emission; the material's own two values
};

uint model_in(uvec4 first) {
    return first.x >> 24;
}

Texels pack_surface(Hit hit, SurfaceOutput s) {
    const uvec2 face = whole(round(2047.0 * octahedral_from_direction(hit.face_normal)) + 2047.0);
    return Texels(
        uvec4(model << 24 | face.y << 12 | face.x, pack_direction(s.normal), hit.flags | (s.unlit ? instance_unlit : 0),
              packUnorm4x8(vec4(s.roughness, s.metallic, s.ao, s.specular))),
        uvec4(pack_rgb9e5(s.albedo), pack_rgb9e5(reflectance_of(s)), pack_rgb9e5(lighting.exposure * s.emissive),
              packHalf2x16(s.custom)));
}

SurfaceOutput unpack_surface(Texels texels, inout Hit hit) {
    hit.face_normal = direction_from_octahedral((uvec2(texels.first.x, texels.first.x >> 12) & 4095u) / 2047.0 - 1.0);
    hit.flags = texels.first.z;
    const vec4 fractions = unpackUnorm4x8(texels.first.w);

    SurfaceOutput s = plain_surface(mat3(vec3(0.0), vec3(0.0), unpack_direction(texels.first.y)));
    s.unlit = has(hit.flags, instance_unlit);
    s.roughness = fractions.x;
    s.metallic = fractions.y;
    s.ao = fractions.z;
    s.specular = fractions.w;
    s.albedo = unpack_rgb9e5(texels.second.x);
    s.specularColor = unpack_rgb9e5(texels.second.y) / 0.04;  // which the plain index reflects
    s.emissive = unpack_rgb9e5(texels.second.z) / lighting.exposure;
    s.custom = unpackHalf2x16(texels.second.w);
    return s;
}

#endif
