#include "support/pictures.h"

namespace lambent::test {
namespace {

// From sRGB to CIELAB, with D65 as white.
DVec3 lab_of(const Rgba8& pixel) {
    const DVec3 encoded = DVec3(pixel) / 255.0;
    const DVec3 linear =
        mix(pow((encoded + 0.055) / 1.055, DVec3(2.4)), encoded / 12.92, lessThan(encoded, DVec3(0.04045)));
    const DMat3 xyz_from_rgb(0.4124, 0.2126, 0.0193, 0.3576, 0.7152, 0.1192, 0.1805, 0.0722, 0.9505);
    const DVec3 t = (pixel.a / 255.0) * (xyz_from_rgb * linear) / (xyz_from_rgb * DVec3(1.0));
    const DVec3 f = mix(pow(t, DVec3(1.0 / 3)), t * (841.0 / 108) + 4.0 / 29, lessThan(t, DVec3(216.0 / 24389)));
    return {116.0 * f.y - 16.0, 500.0 * (f.x - f.y), 200.0 * (f.y - f.z)};
}

}  // namespace

std::size_t differing_pixels(const Image& a, const Image& b) {
    std::size_t count = 0;
    for (std::size_t i = 0; i < a.pixels.size(); ++i) {
        if (a.pixels[i] == b.pixels.at(i)) continue;
        count += any(greaterThan(abs(glm::ivec4(a.pixels[i]) - glm::ivec4(b.pixels[i])), glm::ivec4(2)));
    }
    return count;
}

double mean_delta_e(const Image& a, const Image& b) {
    double sum = 0.0;
    for (std::size_t i = 0; i < a.pixels.size(); ++i) {
        if (a.pixels[i] != b.pixels.at(i)) sum += distance(lab_of(a.pixels[i]), lab_of(b.pixels[i]));
    }
    return sum / static_cast<double>(a.pixels.size());
}

}  // namespace lambent::test
