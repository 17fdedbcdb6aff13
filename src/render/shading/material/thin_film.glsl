// Belcour and Barla 2017, "A Practical Extension to Microfacet Theory for the Modeling of Varying Iridescence".
#ifndef LAMBENT_SHADING_MATERIAL_THIN_FILM_GLSL
#define LAMBENT_SHADING_MATERIAL_THIN_FILM_GLSL

#include "render/base/math.glsl"
#include "render/shading/material/contract.glsl"

// The eye's response, in linear Rec. 709, to a cosine over the spectrum. It is the Fourier transform of Gaussians that
// fit the CIE curves. The path difference is in nanometres.
vec3 interference_color(float path_difference, vec3 shift) {
    const vec4 weight = vec4(5.4856e-13, 4.4201e-13, 5.2481e-13, 9.7470e-14) / 1.0685e-7;
    const vec4 mean = vec4(1.6810e6, 1.7953e6, 2.2084e6, 2.2399e6);
    const vec4 variance = vec4(4.3278e9, 9.3046e9, 6.6121e9, 4.5282e9);
    const float phase = 2.0 * pi * 1e-9 * path_difference;
    const vec4 lobes =
        weight * sqrt(2.0 * pi * variance) * cos(mean * phase + shift.xyzx) * exp(-phase * phase * variance);
    const mat3 rgb_from_xyz =
        mat3(3.2404542, -0.9692660, 0.0556434, -1.5371385, 1.8760108, -0.2040259, -0.4985314, 0.0415560, 1.0572252);
    return rgb_from_xyz * vec3(lobes.x + lobes.w, lobes.yz);
}

// The reflectance of a base with that f0 under a film.
vec3 thin_film_reflectance(vec3 f0, float film_ior, float thickness, float nv) {
    const float ior = mix(1.0, film_ior, smoothstep(0.0, 0.03, thickness));
    const float inner_cosine = sqrt(max(1.0 - (1.0 - nv * nv) / square(ior), 0.0));
    const vec3 root = sqrt(min(f0, 0.9999));
    const vec3 base_ior = (1.0 + root) / (1.0 - root);
    const vec3 ratio = (base_ior - ior) / (base_ior + ior);

    const float outer = mix(square((ior - 1.0) / (ior + 1.0)), 1.0, pow5(1.0 - nv));
    const vec3 inner = mix(ratio * ratio, vec3(1.0), pow5(1.0 - inner_cosine));
    const vec3 shift = (ior < 1.0 ? 0.0 : pi) + pi * vec3(lessThan(base_ior, vec3(ior)));
    const vec3 round_trip = clamp(outer * inner, 1e-5, 0.9999);
    const vec3 from_below = square(1.0 - outer) * inner / (1.0 - round_trip);

    vec3 reflectance = outer + from_below;
    vec3 amplitude = from_below - (1.0 - outer);
    for (float order = 1.0; order <= 2.0; ++order) {
        amplitude *= sqrt(round_trip);
        reflectance +=
            2.0 * amplitude * interference_color(order * 2.0 * ior * thickness * inner_cosine, order * shift);
    }
    return saturate(reflectance);
}

// The f0 with which Schlick's term gives that reflectance at this angle, so that the lobes need not know of the film.
vec3 under_thin_film(vec3 f0, float f90, SurfaceOutput s, float nv) {
    const float grazing = min(pow5(1.0 - nv), 0.999);
    const vec3 reflectance = thin_film_reflectance(f0, s.iridescenceIor, s.iridescenceThickness, nv);
    return mix(f0, saturate((reflectance - f90 * grazing) / (1.0 - grazing)), s.iridescence);
}

#endif
