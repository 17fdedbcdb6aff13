// Sunlight scattered by air and dust, with the Earth's figures from Hillaire 2020, "A Scalable and Production Ready Sky
// and Atmosphere Rendering Technique". Lengths are kilometres.
#include "render/features/sky/atmosphere.h"

#include "render/base/panorama/paint.h"

namespace lambent {
namespace {

constexpr float earth_radius = 6360.0f;
constexpr float air_height = 8.0f;  // over which it thins by e
constexpr float dust_height = 1.2f;
constexpr Vec3 air_scattering(5.802e-3f, 13.558e-3f, 33.1e-3f);
constexpr Vec3 ozone_absorption(1.22e-3f, 3.53e-3f, 0.16e-3f);  // as if it were mixed evenly into the air
constexpr float dust_anisotropy = 0.8f;
constexpr float ground_albedo = 0.2f;

// How much of a layer lies between a point and space, in kilometres at the ground's density: Chapman's function, as
// Schüler 2012 approximates it.
float column(float layer_height, float altitude, float cosine) {
    const float x = (earth_radius + altitude) / layer_height;
    const float level = std::sqrt(0.5f * pi * x);
    const float upwards = level / ((level - 1.0f) * std::abs(cosine) + 1.0f) * std::exp(-altitude / layer_height);
    if (cosine >= 0.0f) return layer_height * upwards;
    const float lowest = x * std::sqrt(std::max(1.0f - square(cosine), 0.0f));
    return layer_height * (2.0f * level * std::exp(std::min(earth_radius / layer_height - lowest, 30.0f)) - upwards);
}

struct Atmosphere {
    Vec3 to_sun;
    float dust_scattering;

    Vec3 extinction(float air, float dust) const {
        return air * (air_scattering + ozone_absorption) + 1.11f * dust * dust_scattering;
    }
    Vec3 sunlight_at(float altitude, float cosine) const {
        return exp(-extinction(column(air_height, altitude, cosine), column(dust_height, altitude, cosine)));
    }

    Vec3 radiance(const Vec3& direction) const {
        const float cosine = dot(direction, to_sun);
        const float air_phase = 3.0f / (16.0f * pi) * (1.0f + square(cosine));
        const float dust_phase =
            (1.0f - square(dust_anisotropy)) /
            (4.0f * pi * std::pow(1.0f + square(dust_anisotropy) - 2.0f * dust_anisotropy * cosine, 1.5f));
        const float rise = earth_radius * direction.y;
        const float reach = std::sqrt(square(rise) + square(earth_radius + 60.0f) - square(earth_radius)) - rise;

        constexpr int steps = 16;
        Vec3 sum(0.0f);
        Vec3 survival(1.0f);
        for (int i = 0; i < steps; ++i) {
            // The steps are short where the air is thick.
            const float middle = (static_cast<float>(i) + 0.5f) / steps;
            const Vec3 point = Vec3(0.0f, earth_radius, 0.0f) + reach * square(middle) * direction;
            const float altitude = std::max(length(point) - earth_radius, 0.0f);
            const float air = std::exp(-altitude / air_height);
            const float dust = std::exp(-altitude / dust_height);
            const float sun_cosine = dot(normalize(point), to_sun);
            // Light that was scattered before comes from all around, mostly from the higher air, and is bluer.
            const Vec3 skylight =
                0.5f / (4.0f * pi) * Vec3(0.5f, 0.75f, 1.2f) * sunlight_at(altitude + air_height, sun_cosine);
            const Vec3 sunlight = sunlight_at(altitude, sun_cosine);
            const Vec3 scattered = air * air_scattering * (air_phase * sunlight + skylight) +
                                   dust * dust_scattering * (dust_phase * sunlight + skylight);
            const Vec3 passed = exp(-extinction(air, dust) * (2.0f * reach * middle / steps));
            sum += survival * (1.0f - passed) * scattered / extinction(air, dust);
            survival *= passed;
        }
        return sum;
    }
};

}  // namespace

HdrImage paint_atmosphere(const Vec3& to_sun, float haze) {
    const Atmosphere atmosphere{to_sun, 12e-3f * haze};
    const Vec3 sunlight = atmosphere.sunlight_at(0.0f, to_sun.y);
    const float gain =
        1.0f / std::max(luminance(sunlight), 0.15f);  // past that the sun has all but set, and the sky dims
    const Vec3 ground =
        ground_albedo * (std::max(to_sun.y, 0.0f) * sunlight / pi + 2.0f * atmosphere.radiance({0, 1, 0}));
    return paint_panorama(128, [&](const Vec3& direction) {
        if (direction.y >= 0.0f) return gain * atmosphere.radiance(direction);
        const Vec3 horizon = atmosphere.radiance(normalize(Vec3(direction.x, 0.0f, direction.z)));
        return gain * mix(ground, horizon, std::exp(16.0f * direction.y));
    });
}

}  // namespace lambent
