#pragma once

#include "lambent/input.h"
#include "lambent/viewpoint.h"

namespace lambent {

// A camera that the user orbits, pans, zooms and flies.
class Navigator {
public:
    // It turns about the point ahead that is nearest to the middle of the bounds.
    Navigator(const Viewpoint& start, const Bounds& bounds);

    const Viewpoint& viewpoint() const { return view_; }
    DVec3 pivot() const { return view_.pose.translation + view_.pose.rotation * DVec3(0.0, 0.0, -distance_); }
    // Returns whether it moved, or is flying.
    bool steer(const Input& input, double seconds, Size size);

private:
    void turn(const Vec2& pixels, Size size);
    void pan(const Vec2& pixels, Size size);
    void zoom(float notches);

    Viewpoint view_;
    double radius_ = 1.0;    // of the scene
    double distance_ = 1.0;  // to the pivot
};

}  // namespace lambent
