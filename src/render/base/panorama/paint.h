#pragma once

#include "core/math.h"
#include "core/parallel.h"
#include "lambent/image.h"

namespace lambent {

// A panorama of the radiance that a function gives for each unit direction.
template <class Radiance>
HdrImage paint_panorama(std::uint32_t height, const Radiance& radiance) {
    HdrImage panorama({2 * height, height});
    const auto turn_at = [&](std::size_t texel) {
        const float angle = pi * (static_cast<float>(texel) + 0.5f) / static_cast<float>(height);
        return Vec2(std::cos(angle), std::sin(angle));
    };
    std::vector<Vec2> columns(panorama.size.width);
    for (std::size_t x = 0; x < columns.size(); ++x) columns[x] = -turn_at(x);
    parallel_for(height, [&](std::size_t y) {
        const Vec2 row = turn_at(y);
        for (std::size_t x = 0; x < columns.size(); ++x)
            panorama.at(x, y) = {radiance(Vec3(row.y * columns[x].x, row.x, row.y * columns[x].y)), 1.0f};
    });
    return panorama;
}

}  // namespace lambent
