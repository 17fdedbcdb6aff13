#ifndef LAMBENT_SHADING_LOBE_GLSL
#define LAMBENT_SHADING_LOBE_GLSL

#include "render/base/math.glsl"

// One lobe of a surface's answer to the light from around, kept so that a later pass can put traced light in its place.
struct Lobe {
    vec3 weight;  // of the radiance that it reflects
    vec3 light;   // all that it added to the pixel
    vec3 normal;
    float roughness;
};

Lobe dimmed(Lobe r, float share) {
    return Lobe(share * r.weight, share * r.light, r.normal, r.roughness);
}

// Traced light is given as the share of the sky that is seen, in alpha, and all else as a radiance. That keeps the
// detail which shading had from normal maps, however much it is blurred.
vec3 relit(Lobe r, vec4 traced) {
    return traced.a * r.light + r.weight * traced.rgb;
}

uvec4 pack_lobe(Lobe r) {
    return uvec4(pack_rgb9e5(r.weight), pack_rgb9e5(r.light), pack_direction(r.normal), floatBitsToUint(r.roughness));
}

Lobe unpack_lobe(uvec4 words) {
    return Lobe(unpack_rgb9e5(words.x), unpack_rgb9e5(words.y), unpack_direction(words.z), uintBitsToFloat(words.w));
}

#endif
