#include "viewport/sight.h"

#include "core/math.h"

namespace lambent::editor {

Sight::Sight(const Viewpoint& viewpoint, const Area& place, const Bounds& bounds)
    : area(place),
      view_(make_view(viewpoint, pixels_of(place), bounds)),
      density_(static_cast<float>(view_.size.height) / place.size.y) {}

std::optional<DVec3> Sight::Ray::meets(const DVec3& point, const DVec3& normal) const {
    const double slope = dot(direction, normal);
    const double along = dot(point - origin, normal) / slope;
    return std::abs(slope) > 1e-4 && along > 0.0 ? std::optional(origin + along * direction) : std::nullopt;
}

std::optional<Vec2> Sight::place_of(const DVec3& point) const {
    const Vec3 seen = (point - view_.origin) * DMat3(view_.axes);
    if (view_.perspective && -seen.z < 1e-4f) return std::nullopt;
    return area.corner + view_.pixel_of(seen, -seen.z) / density_;
}

Sight::Ray Sight::ray_through(const Vec2& place) const {
    const Vec2 across = view_.center + Vec2(1, -1) * (pixel_of(place) * view_.pixel_sides() - view_.half_size);
    if (view_.perspective) return {view_.origin, normalize(DVec3(view_.axes * Vec3(across, -1.0f)))};
    // What is behind such an eye has a place too.
    return {view_.origin + DMat3(view_.axes) * DVec3(across, 1e5), view_.forward()};
}

DVec3 Sight::towards_eye(const DVec3& point) const {
    const DVec3 back(view_.axes[2]);
    return view_.perspective ? normalize_or(view_.origin - point, back) : back;
}

double Sight::unit_at(const DVec3& point) const {
    return view_.pixel_size_at(static_cast<float>(depth_of(point))) * density_;
}

void Sight::line(DVec3 from, DVec3 to, ImU32 color, float width) const {
    if (view_.perspective) {
        if (depth_of(from) > depth_of(to)) std::swap(from, to);
        const double near = 0.01 * depth_of(to);
        if (near <= 0.0) return;
        if (depth_of(from) < near) from = mix(from, to, (near - depth_of(from)) / (depth_of(to) - depth_of(from)));
    }
    const std::optional<Vec2> start = place_of(from);
    const std::optional<Vec2> end = place_of(to);
    if (start && end) canvas().AddLine(*start, *end, color, width);
}

}  // namespace lambent::editor
