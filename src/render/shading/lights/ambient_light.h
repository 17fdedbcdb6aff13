// The light that comes from far away on all sides.
#pragma once

#include <functional>

#include "gpu/device.h"
#include "lambent/settings.h"
#include "render/base/panorama/distribution.h"

namespace lambent {

// A panorama on the device, as it is and prefiltered.
struct Sky {
    std::uint64_t id = 0;  // no two have the same
    gpu::ImageView panorama;
    gpu::ImageView atlas;
    shader::SkyLevels levels{};
    float brightest_diffuse = 0.0f;  // the most luminance that its texels give a white surface
    // It is made when rays first need it.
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
