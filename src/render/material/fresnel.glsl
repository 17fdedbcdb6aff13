// Light at a smooth boundary. `eta` is the index of refraction beyond it over that before it.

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
