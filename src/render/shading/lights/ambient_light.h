// The light that comes from far away on all sides.
#pragma once

#include <functional>

#include "gpu/device.h"
#include "lambent/settings.h"
#include "render/base/panorama/distribution.h"
#include "render/base/panorama/sun.h"

namespace lambent {

// A panorama on the device, as it is and prefiltered.
struct Sky {
    std::uint64_t id = 0;  // no two have the same
    gpu::ImageView shown;  // the whole panorama. All else is without its sun, if that has been taken out.
    std::optional<PanoramaSun> sun;
    gpu::ImageView atlas;
    shader::SkyLevels levels{};
    float brightest_diffuse = 0.0f;  // the most luminance that its texels give a white surface
    // These are made when they are first needed.
    std::function<gpu::ImageView()> panorama;
    std::function<const SkyDistribution&()> distribution;
};

// None of it is exposed.
struct AmbientLight {
    const Sky* sky = nullptr;
    float sky_scale = 0.0f;     // from a texel to radiance
    float sky_rotation = 0.0f;  // radians about +Y
    float sky_reflection = 1.0f;
    Vec3 constant{0.0f};
    HemisphereSettings hemisphere;
};

}  // namespace lambent
