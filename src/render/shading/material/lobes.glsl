// Microfacet lobes, and how much light each returns in all. `alpha` is roughness squared.
#ifndef LAMBENT_SHADING_MATERIAL_LOBES_GLSL
#define LAMBENT_SHADING_MATERIAL_LOBES_GLSL

#include "render/base/math.glsl"

// Height-correlated GGX (Heitz 2014), as D times V. The directions are in the surface's tangent space.
float ggx_anisotropic(vec2 alpha, vec3 v, vec3 l, vec3 h) {
    const vec3 stretched = vec3(h.xy / alpha, h.z);
    const float masking = l.z * length(vec3(alpha * v.xy, v.z)) + v.z * length(vec3(alpha * l.xy, l.z));
    return 0.5 / (pi * alpha.x * alpha.y * square(dot(stretched, stretched)) * masking);
}

float ggx(float alpha, float nv, float nl, float nh) {
    const float a2 = alpha * alpha;
    const float masking = nl * sqrt(mix(nv * nv, 1.0, a2)) + nv * sqrt(mix(nl * nl, 1.0, a2));
    return 0.5 * a2 / (pi * square(max(1.0 - nh * nh, 0.0) + a2 * nh * nh) * masking);
}

// Estevez and Kulla 2017, "Production Friendly Microfacet Sheen BRDF".
float sheen_shadowing(float cosine, float alpha) {
    const float t = square(1.0 - alpha);
    const vec4 k = mix(vec4(21.5473, 3.82987, 0.19823, -1.97760), vec4(25.3245, 3.32435, 0.16801, -1.27393), t);
    const vec2 x = vec2(max(min(cosine, 1.0 - cosine), 1e-6), 0.5);
    const vec2 curve = k.x / (1.0 + k.y * pow(x, k.zz)) + k.w * x + mix(-4.32054, -4.85967, t);
    return exp(cosine < 0.5 ? curve.x : 2.0 * curve.y - curve.x);
}

float sheen(float alpha, float nv, float nl, float nh) {
    const float distribution = (2.0 + 1.0 / alpha) * pow(max(1.0 - nh * nh, 1e-8), 0.5 / alpha) / (2.0 * pi);
    return distribution / (4.0 * nv * nl * (1.0 + sheen_shadowing(nv, alpha) + sheen_shadowing(nl, alpha)));
}

// The albedos are least-squares fits to the lobes' integrals: quadratic in the cosine and cubic in alpha, above and
// below the line. On a CPU that is several times cheaper than a table. Up to 84 degrees from the normal GGX's are
// within 0.01 and sheen's within 0.05.
float rational(mat4x3 above, mat4x3 below, float nv, float alpha) {
    const vec3 x = vec3(1.0, nv, nv * nv);
    const vec4 y = vec4(1.0, alpha, alpha * alpha, alpha * alpha * alpha);
    return saturate(dot(x, above * y) / dot(x, below * y));
}

// With Schlick's Fresnel term the albedo is f0 * x + f90 * y.
vec2 ggx_albedo(float alpha, float nv) {
    const float white = rational(mat4x3(0.83831, 747.53, 7341.0, 241.5, -46244.0, 86694.0, 32264.0, 157480.0, -202570.0,
                                        -6998.5, -93612.0, 103920.0),
                                 mat4x3(1.0, 743.81, 7343.8, 346.91, -46407.0, 86790.0, 32576.0, 170060.0, -210850.0,
                                        -6378.3, -32507.0, 126160.0),
                                 nv, alpha);
    const float black = rational(
        mat4x3(0.99337, -2.4229, 1.4591, 39.005, -93.01, 54.858, 30.504, -23.961, -9.1197, -13.454, 2.1115, 14.352),
        mat4x3(1.0, 1.8381, 9.65, 59.993, -178.47, 957.85, 623.06, -574.19, -2054.9, 731.92, 6772.5, 1064.4), nv,
        alpha);
    return vec2(max(white - black, 0.0), black);
}

float sheen_albedo(float alpha, float nv) {
    return rational(
        mat4x3(0.8003, -3.9395, 3.324, 101.69, -113.39, 5.786, 284.81, -417.58, 49.841, 3128.5, -2233.5, 132.72),
        mat4x3(1.0, -16.124, 180.6, 67.944, 660.32, -861.56, 852.31, 1410.1, 884.83, 2718.4, 5321.7, -5525.3), nv,
        alpha);
}

#endif
