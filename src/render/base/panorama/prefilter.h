// Turns a panorama into what shading reads, once for each sky.
#pragma once

#include <array>

#include "render/base/panorama/sun.h"

namespace lambent {

inline constexpr int sky_levels = 9;

// The squares of an atlas, side by side. The outermost texel centres of each lie on the octahedron's edges, and a
// gutter of one texel repeats them.
struct SkyLayout {
    // A narrow panorama has no detail for a large square to keep.
    explicit SkyLayout(std::uint32_t panorama_width);

    Size size;
    std::array<int, sky_levels> lefts{};  // of their gutters
    std::array<int, sky_levels> sides{};
    std::array<Vec4, sky_levels> places{};  // as SkyMaps::levels
};

// Radiance is a texel times `scale`.
struct SkyMaps {
    float scale = 1.0f;
    PackedImage panorama;
    std::optional<PanoramaSun> sun;  // that has been taken out of it
    // Level i is an octahedral map of the sky as a GGX lobe of roughness i / 8 sees it head on (Karis 2013). At
    // roughness 1 that lobe is the cosine's, so the last level is also irradiance over pi.
    PackedImage atlas;
    // A direction's place in the atlas, 0 to 1, is xy + zw * octahedral_from_direction(direction). Bilinear filtering
    // there shows no seam and reads no other level.
    std::array<Vec4, sky_levels> levels;
};

// The atlas of a sky that is likely to come again is kept on the disk, which saves a tenth of a second in each process.
SkyMaps prefilter_sky(const HdrImage& panorama, bool may_come_again = false, bool takes_sun_out = false);

}  // namespace lambent
