#ifndef LAMBENT_SSR_REFLECTOR_GLSL
#define LAMBENT_SSR_REFLECTOR_GLSL

// What shading knew of a pixel's sharpest reflection, so that a later pass can put another in its place.
struct Reflector {
    vec3 weight;  // of the radiance that it reflects
    vec3 light;   // all that it added to the pixel
    vec3 normal;
    float roughness;
};

Reflector dimmed(Reflector r, float share) {
    return Reflector(share * r.weight, share * r.light, r.normal, r.roughness);
}

// Traced light is given as the share of the sky that is seen, in alpha, and all else as a radiance. That keeps the
// detail which shading had from normal maps, however much it is blurred.
vec3 relit(Reflector r, vec4 traced) {
    return traced.a * r.light + r.weight * traced.rgb;
}

uvec4 pack_reflector(Reflector r) {
    return uvec4(pack_rgb9e5(r.weight), pack_rgb9e5(r.light), pack_direction(r.normal), floatBitsToUint(r.roughness));
}

Reflector unpack_reflector(uvec4 words) {
    return Reflector(unpack_rgb9e5(words.x), unpack_rgb9e5(words.y), unpack_direction(words.z),
                     uintBitsToFloat(words.w));
}

#endif
