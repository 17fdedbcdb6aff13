// What the tests of 2D scenes have in common.
#pragma once

#include "support/rendering.h"

namespace lambent::test {

inline Viewpoint in_pixels(const Vec2& middle = {}, float zoom = 1) {
    return {{DVec3(middle, 0)}, {.projection = Projection::pixels, .zoom = zoom}};
}

inline Transform at(double x, double y, double z = 0, double degrees = 0) {
    return {{x, y, z}, glm::angleAxis(glm::radians(degrees), DVec3(0, 0, 1))};
}

// The middle of a pixel of a view in pixels about the origin.
inline Vec2 point_at(std::uint32_t x, std::uint32_t y, Size size) {
    return Vec2(1, -1) * (Vec2(x, y) + 0.5f - 0.5f * Vec2(size.width, size.height));
}

// Opaque, with a colour of its own in each texel.
inline Image patchwork(Size size) {
    Image image(size);
    for (std::size_t i = 0; i < size.area(); ++i) image.pixels[i] = Rgba8(37 * i + 5, 255 - 11 * i, 101 * i, 255);
    return image;
}

inline Texture crisp(Image image) {
    return {.image = make_asset(std::move(image)), .magnify = Filter::nearest};
}

}  // namespace lambent::test
