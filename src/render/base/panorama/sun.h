// The sun that a panorama shows, as a light of its own.
#pragma once

#include <optional>

#include "render/base/panorama/rgb9e5.h"

namespace lambent {

struct PanoramaSun {
    Vec3 direction{0.0f};    // to it
    Vec3 illuminance{0.0f};  // in texels times steradians
    float sine = 0.0f;       // of the radius of an even disc that is spread as widely
    std::vector<std::pair<std::size_t, std::uint32_t>> texels;  // that held it: each one's index, and what it was
};

// If one small spot gives a good share of all the light, dims it to the glow around it, and returns what it has lost.
std::optional<PanoramaSun> take_sun_out(PackedImage& panorama);

}  // namespace lambent
