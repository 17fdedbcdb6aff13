#pragma once

#include <array>
#include <span>

#include "lambent/math.h"

namespace lambent {

// A rectangle. Its corner is the top left, so where +Y is up, or it is flipped, its size is negative.
struct Area {
    Vec2 corner{0.0f};
    Vec2 size{0.0f};

    Vec2 end() const { return corner + size; }
    // From the top left, to the right first.
    std::array<Vec2, 4> corners() const { return {corner, {end().x, corner.y}, end(), {corner.x, end().y}}; }
    // These two are for a positive size.
    bool contains(const Vec2& point) const {
        return all(greaterThanEqual(point, corner)) && all(lessThan(point, end()));
    }
    Area inset(float by) const { return {corner + by, max(size - 2.0f * by, 0.0f)}; }
};

inline Area box_around(std::span<const Vec2> points) {
    if (points.empty()) return {};
    Vec2 low = points.front();
    Vec2 high = low;
    for (const Vec2& point : points) {
        low = min(low, point);
        high = max(high, point);
    }
    return {low, high - low};
}

}  // namespace lambent
