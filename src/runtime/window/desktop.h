#pragma once

#include "gpu/swapchain.h"
#include "lambent/settings.h"
#include "runtime/window/gamepad.h"

namespace lambent {

// A window as the desktop has it: its size, its decoration, and its events. Nothing here draws.
class DesktopWindow {
public:
    explicit DesktopWindow(Size size);
    DesktopWindow(const DesktopWindow&) = delete;
    DesktopWindow& operator=(const DesktopWindow&) = delete;
    ~DesktopWindow();

    GLFWwindow* handle() const { return handle_; }
    gpu::NativeWindow native() const;
    Size size() const;
    float scale() const;
    bool is_closing() const;
    void apply(const WindowSettings& settings);

    // Adds to the events, and waits that long if there are none.
    void gather(double seconds);
    std::vector<InputEvent> events;
    bool is_damaged = false;  // the desktop has lost some of its picture
    bool is_dragging() const;

private:
    void listen();
    void move_pointer(glm::dvec2 place);
    void set_full_screen(bool is_full);

    GLFWwindow* handle_ = nullptr;
    WindowSettings applied_;
    glm::ivec4 framed_{0};  // its place and size before it filled the screen
    std::optional<glm::dvec2> last_look_;
    Gamepad gamepad_;
};

}  // namespace lambent
