#pragma once

#include "editor.h"
#include "runtime/viewer/navigator.h"

namespace lambent::editor {

// Where the viewport looks from: the scene's own camera, or one that the user steers.
class Eye {
public:
    explicit Eye(Editor& editor);

    // Nothing for the scene's own camera.
    std::optional<Viewpoint> viewpoint() const;
    // Once a frame. The button is the one that drags in the viewport, if any does.
    void steer(std::optional<ImGuiMouseButton> button, bool is_pointed, Size size);
    void frame_selection(Size size);
    void toggle_camera();
    void draw_menu(Size size);

private:
    // Leaves the scene's camera, from where that is. Null until there has been a picture.
    Navigator* set_free();
    void look(const DQuat& rotation, const Camera& camera, const Bounds& bounds, Size size);
    void follow_scene(Size size);

    Editor& editor_;
    std::optional<Navigator> navigator_;
    bool is_through_camera_ = false;
    bool was_2d_ = false;
};

}  // namespace lambent::editor
