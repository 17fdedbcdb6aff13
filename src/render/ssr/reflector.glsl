#ifndef LAMBENT_SSR_REFLECTOR_GLSL
#define LAMBENT_SSR_REFLECTOR_GLSL

// What shading knew of a pixel's sharpest reflection, so that a later pass can put another in its place.
struct Reflector {
    vec3 weight;  // of the radiance that it reflects
    vec3 light;   // all that it added to the pixel
    vec3 normal;
    float roughness;
};

uvec4 pack_reflector(Reflector r) {
    return uvec4(pack_rgb9e5(r.weight), pack_rgb9e5(r.light), pack_direction(r.normal), floatBitsToUint(r.roughness));
}

Reflector unpack_reflector(uvec4 words) {
    return Reflector(unpack_rgb9e5(words.x), unpack_rgb9e5(words.y), unpack_direction(words.z),
                     uintBitsToFloat(words.w));
}

#endif
