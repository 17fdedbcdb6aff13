#pragma once

#include "render/base/view/view.h"
#include "widgets/gui.h"

namespace lambent::editor {

// Between the world and the part of the window in which it is seen.
class Sight {
public:
    Sight(const Viewpoint& viewpoint, const Area& area, const Bounds& bounds);

    struct Ray {
        DVec3 origin;
        DVec3 direction;

        // Nothing if it runs along the plane, or away from it.
        std::optional<DVec3> meets(const DVec3& point, const DVec3& normal) const;
    };

    bool is_2d() const { return view_.in_pixels; }
    // Nothing if it is behind the eye.
    std::optional<Vec2> place_of(const DVec3& point) const;
    Ray ray_through(const Vec2& place) const;
    // The unit vector from a point towards the eye.
    DVec3 towards_eye(const DVec3& point) const;
    // The metres that one of the window's units covers there.
    double unit_at(const DVec3& point) const;
    // In the picture.
    Vec2 pixel_of(const Vec2& place) const { return (place - area.corner) * density_; }
    void line(DVec3 from, DVec3 to, ImU32 color, float width = 1.0f) const;

    const Area area;

private:
    double depth_of(const DVec3& point) const { return dot(point - view_.origin, DVec3(view_.forward())); }

    View view_;
    float density_;
};

}  // namespace lambent::editor
