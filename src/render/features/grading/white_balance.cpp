#include "render/features/grading/white_balance.h"

namespace lambent {
namespace {

constexpr float neutral_kelvin = 6500.0f;
constexpr float full_tint = 0.02f;  // away from the locus, in CIE 1960 uv

// A black body's CIE 1960 chromaticity, by Krystek's fit (1985), which holds from 1000 to 15000 K.
glm::dvec2 planckian_uv(double t) {
    return {
        (0.860117757 + 1.54118254e-4 * t + 1.28641212e-7 * t * t) / (1.0 + 8.42420235e-4 * t + 7.08145163e-7 * t * t),
        (0.317398726 + 4.22806245e-5 * t + 4.20481691e-8 * t * t) / (1.0 - 2.89741816e-5 * t + 1.61456053e-7 * t * t)};
}

// With a luminance of 1. Tint moves it at right angles to the locus, towards green.
Vec3 white_xyz(float kelvin, float tint) {
    const glm::dvec2 along = normalize(planckian_uv(kelvin + 1.0) - planckian_uv(kelvin));
    const glm::dvec2 uv = planckian_uv(kelvin) + static_cast<double>(full_tint * tint) * glm::dvec2(along.y, -along.x);
    return {1.5 * uv.x / uv.y, 1.0, (2.0 - 0.5 * uv.x) / uv.y - 5.0};
}

}  // namespace

// Bradford's chromatic adaptation: each kind of cone is scaled alone.
Mat3 white_balance(float kelvin, float tint) {
    const Mat3 xyz_from_rgb(0.4124f, 0.2126f, 0.0193f, 0.3576f, 0.7152f, 0.1192f, 0.1805f, 0.0722f, 0.9505f);
    const Mat3 cones_from_xyz(0.8951f, -0.7502f, 0.0389f, 0.2664f, 1.7135f, -0.0685f, -0.1614f, 0.0367f, 1.0296f);
    const auto gain_for = [&](const Vec3& white) {
        return (cones_from_xyz * white_xyz(neutral_kelvin, 0.0f)) / (cones_from_xyz * white);
    };
    // The tint is taken at daylight. Beside a very warm light it would lead to a colour that does not exist.
    const Vec3 gain = gain_for(white_xyz(kelvin, 0.0f)) * gain_for(white_xyz(neutral_kelvin, tint));
    const Mat3 cones_from_rgb = cones_from_xyz * xyz_from_rgb;
    return inverse(cones_from_rgb) * Mat3(gain.x, 0, 0, 0, gain.y, 0, 0, 0, gain.z) * cones_from_rgb;
}

}  // namespace lambent
