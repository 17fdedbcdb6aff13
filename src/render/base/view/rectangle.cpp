#include "render/base/view/rectangle.h"

#include <glm/gtc/matrix_transform.hpp>

namespace lambent {

gpu::Rect Rectangle::pixels() const {
    if (empty()) return {.size = {1, 1}};  // a pass needs some area
    const glm::uvec2 size = glm::uvec2(ceil(high)) - glm::uvec2(low);
    return {glm::uvec2(low), {size.x, size.y}};
}

Rectangle rectangle_of(const View& view) {
    return {Vec2(0.0f), Vec2(view.size.width, view.size.height)};
}

Rectangle rectangle_of(const View& view, const DMat4& world_from_box, const Vec3& center, const Vec3& half_size) {
    const Rectangle whole = rectangle_of(view);
    if (!view.culls) return whole;
    Rectangle seen;
    for (int i = 0; i < 8; ++i) {
        const Vec3 corner = center + half_size * Vec3(i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1);
        const Vec3 point = Vec3(DVec3(world_from_box * DVec4(corner, 1.0)) - view.origin) * view.axes;
        if (view.perspective && point.z >= 0.0f) return whole;
        const Vec2 pixel = view.pixel_of(point, -point.z);
        seen = seen | Rectangle{pixel - 1.0f, pixel + 1.0f};
    }
    return seen & whole;
}

Rectangle rectangle_of(const View& view, const Bounds& box) {
    return box.empty() ? Rectangle() : rectangle_of(view, translate(DMat4(1.0), box.center()), {}, box.half_size());
}

Rectangle rectangle_of(const View& view, const Vec4& sphere) {
    return rectangle_of(view, DMat4(1.0), sphere, Vec3(sphere.w));
}

}  // namespace lambent
