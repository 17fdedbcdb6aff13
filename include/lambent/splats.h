// 3D Gaussian splats (Kerbl et al. 2023). A Geometry of points that has these is drawn as splats.
#pragma once

#include <span>
#include <vector>

#include "lambent/math.h"

namespace lambent {

struct Gaussian {
    Vec3 scale{1.0f};  // its standard deviations, along its own axes
    Quat rotation{1.0f, 0.0f, 0.0f, 0.0f};
    Vec3 color{0.5f};  // the mean over all directions
    float opacity = 1.0f;
};

struct Splats {
    std::uint32_t degree = 0;     // of the spherical harmonics, up to 3
    bool is_linear = false;       // else the colours are sRGB, as they are trained
    bool is_antialiased = false;  // in training, a splat grew fainter as it was widened to a pixel

    std::vector<Gaussian> gaussians;  // one for each position
    // For each, a byte n, and then each coefficient's red, green and blue as signed bytes, in 127ths of 2^(n / 8 - 24).
    std::vector<std::uint32_t> harmonics;

    // Those past the first.
    std::size_t coefficient_count() const { return (degree + 1) * (degree + 1) - 1; }
    std::size_t words_for_each() const { return degree == 0 ? 0 : (3 * coefficient_count() + 4) / 4; }
    // Coefficients that are not given are zero.
    void add(const Gaussian& gaussian, std::span<const Vec3> coefficients = {});
};

}  // namespace lambent
