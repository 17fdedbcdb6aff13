// Importance sampling of a panorama.
#pragma once

#include <vector>

#include "render/base/panorama/records.h"
#include "render/base/panorama/rgb9e5.h"

namespace lambent {

struct SkyDistribution {
    std::vector<std::uint32_t> cells;  // how many entries each has, row by row
    std::vector<std::uint32_t> table;  // each entry's cell. Neighbours here are near each other in the sky.
};

// Dim cells get no entry, and are left to the paths that find them. If all are alike, the table names a cell that has
// none.
SkyDistribution make_sky_distribution(const PackedImage& panorama);

}  // namespace lambent
