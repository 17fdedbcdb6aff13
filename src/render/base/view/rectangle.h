#pragma once

#include <limits>

#include "gpu/command_list.h"
#include "render/base/view/view.h"

namespace lambent {

// A part of a view, in pixels.
struct Rectangle {
    Vec2 low{std::numeric_limits<float>::max()};
    Vec2 high{0.0f};

    bool empty() const { return low.x >= high.x || low.y >= high.y; }
    Rectangle operator|(const Rectangle& other) const {
        return other.empty() ? *this : Rectangle{min(low, other.low), max(high, other.high)};
    }
    Rectangle operator&(const Rectangle& other) const { return {max(low, other.low), min(high, other.high)}; }
    // All that it touches.
    gpu::Rect pixels() const;
};

Rectangle rectangle_of(const View& view);
// Where a box may be seen, or a sphere of the world, with its radius in w.
Rectangle rectangle_of(const View& view, const DMat4& world_from_box, const Vec3& center, const Vec3& half_size);
Rectangle rectangle_of(const View& view, const Vec4& sphere);
Rectangle rectangle_of(const View& view, const Bounds& box);

}  // namespace lambent
