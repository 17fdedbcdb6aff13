#include "runtime/viewer/navigator.h"

#include <utility>
#include "core/math.h"

namespace lambent {

Navigator::Navigator(const Viewpoint& start, const Bounds& bounds) : view_(start) {
    if (bounds.empty() || bounds.radius() == 0.0) return;
    radius_ = bounds.radius();
    const double ahead = dot(bounds.center() - start.pose.translation, start.pose.rotation * DVec3(0, 0, -1));
    distance_ = std::max(ahead, 0.1 * radius_);
}

// A drag down the whole picture is half a turn. It stops at straight up and straight down.
void Navigator::turn(const Vec2& pixels, Size size) {
    const glm::dvec2 angles = -std::numbers::pi * glm::dvec2(pixels) / static_cast<double>(size.height);
    DQuat& rotation = view_.pose.rotation;
    const double pitch = std::asin(std::clamp((rotation * DVec3(0, 0, -1)).y, -1.0, 1.0));
    const double tilt = std::clamp(pitch + angles.y, -0.5 * std::numbers::pi, 0.5 * std::numbers::pi) - pitch;
    rotation = normalize(angleAxis(angles.x, DVec3(0, 1, 0)) * rotation * angleAxis(tilt, DVec3(1, 0, 0)));
}

// What lies as far off as the pivot stays under the pointer.
void Navigator::pan(const Vec2& pixels, Size size) {
    const Camera& camera = view_.camera;
    const double height = camera.projection == Projection::pixels ? static_cast<float>(size.height) / camera.zoom
                          : camera.projection == Projection::orthographic
                              ? camera.height
                              : 2.0 * distance_ * std::tan(glm::radians(0.5 * camera.fov));
    view_.pose.translation += view_.pose.rotation * DVec3(-pixels.x, pixels.y, 0.0) * (height / size.height);
}

void Navigator::zoom(float notches) {
    Camera& camera = view_.camera;
    const float factor = std::pow(0.85f, notches);
    if (camera.projection == Projection::pixels) camera.zoom = std::clamp(camera.zoom / factor, 0.01f, 100.0f);
    if (camera.projection == Projection::orthographic) camera.height = std::clamp(camera.height * factor, 1e-6f, 1e9f);
    if (camera.projection != Projection::perspective) return;
    const double next = std::clamp(distance_ * factor, 1e-4 * radius_, 1e4 * radius_);
    view_.pose.translation += view_.pose.rotation * DVec3(0.0, 0.0, next - std::exchange(distance_, next));
}

bool Navigator::steer(const Input& input, double seconds, Size size) {
    // The whole of a short drag may fall within one slow frame.
    const auto drags = [&](std::string_view button) { return input.down(button) || input.released(button); };
    const bool is_flat = view_.camera.projection == Projection::pixels;
    const bool is_dragged =
        input.motion != Vec2(0.0f) && (drags("mouse_left") || drags("mouse_middle") || drags("mouse_right"));
    if (is_dragged && (is_flat || drags("mouse_middle") || (drags("mouse_left") && drags("shift")))) {
        pan(input.motion, size);
    } else if (is_dragged) {
        const DVec3 before = pivot();
        turn(drags("mouse_left") ? input.motion : 0.5f * input.motion, size);
        if (drags("mouse_left")) view_.pose.translation += before - pivot();
    }
    if (input.wheel.y != 0.0f) zoom(input.wheel.y);

    const auto along = [&](std::string_view more, std::string_view less) {
        return input.down(more) - input.down(less);
    };
    const DVec3 flight =
        view_.pose.rotation * DVec3(along("d", "a"), 0, along("s", "w")) + DVec3(0, along("e", "q"), 0);
    // As fast as the pivot is far, so that zooming in slows it down.
    view_.pose.translation += flight * seconds * distance_ * (input.down("shift") ? 3.0 : 0.75);
    return is_dragged || input.wheel.y != 0.0f || flight != DVec3(0.0);
}

}  // namespace lambent
