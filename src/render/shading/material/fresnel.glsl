// Light at a smooth boundary. `eta` is the index of refraction beyond it over that before it.
#ifndef LAMBENT_SHADING_MATERIAL_FRESNEL_GLSL
#define LAMBENT_SHADING_MATERIAL_FRESNEL_GLSL

#include "render/base/math.glsl"

// The index for red, green or blue, as a hue of -1, 0 or 1 (KHR_materials_dispersion).
float dispersed(float ior, float dispersion, float hue) {
    return ior + hue * (ior - 1.0) * 0.025 * dispersion;
}

// 0 under total internal reflection.
float refracted_cosine(float cosine, float eta) {
    return sqrt(max(1.0 - (1.0 - cosine * cosine) / (eta * eta), 0.0));
}

// The share of unpolarised light that is reflected.
float fresnel(float cosine, float eta) {
    const float beyond = refracted_cosine(cosine, eta);
    if (beyond == 0.0) return 1.0;
    return 0.5 * (square((cosine - eta * beyond) / (cosine + eta * beyond)) +
                  square((eta * cosine - beyond) / (eta * cosine + beyond)));
}

#endif
