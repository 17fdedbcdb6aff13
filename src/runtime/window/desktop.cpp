#include "runtime/window/desktop.h"

#include <algorithm>
#include "core/text.h"
#include "runtime/window/buttons.h"
#include "runtime/window/native.h"

namespace lambent {
namespace {

using Kind = InputEvent::Kind;

int open_windows = 0;

[[noreturn]] void fail_to_open() {
    const char* cause = nullptr;
    glfwGetError(&cause);
    const std::string message = text(
        "cannot open a window ({}). With no display, `lambent render` draws pictures and videos, and "
        "`lambent play --headless` runs games",
        cause ? cause : "there is no display");
    if (open_windows == 0) glfwTerminate();
    throw Error(message, Error::Kind::device);
}

DesktopWindow& owner_of(GLFWwindow* handle) {
    return *static_cast<DesktopWindow*>(glfwGetWindowUserPointer(handle));
}

void add_button(GLFWwindow* handle, std::string name, int action) {
    const Kind kind = action == GLFW_PRESS ? Kind::press : action == GLFW_REPEAT ? Kind::repeat : Kind::release;
    if (!name.empty()) owner_of(handle).events.push_back({kind, std::move(name)});
}

// The one under the window's middle. Wayland tells no places, and then it is the first.
GLFWmonitor* monitor_at(glm::ivec2 point) {
    int count = 0;
    GLFWmonitor** monitors = glfwGetMonitors(&count);
    for (GLFWmonitor* monitor : std::span(monitors, count)) {
        glm::ivec4 area;
        glfwGetMonitorWorkarea(monitor, &area.x, &area.y, &area.z, &area.w);
        if (point == clamp(point, glm::ivec2(area), glm::ivec2(area.x + area.z, area.y + area.w))) return monitor;
    }
    return glfwGetPrimaryMonitor();
}

}  // namespace

DesktopWindow::DesktopWindow(Size size) {
    if (!glfwInit() || glfwGetPlatform() == GLFW_PLATFORM_NULL) fail_to_open();
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE);
    for (const int hint : {GLFW_X11_CLASS_NAME, GLFW_X11_INSTANCE_NAME, GLFW_WAYLAND_APP_ID})
        glfwWindowHintString(hint, "lambent");
    handle_ =
        glfwCreateWindow(static_cast<int>(size.width), static_cast<int>(size.height), "Lambent", nullptr, nullptr);
    if (!handle_) fail_to_open();
    ++open_windows;
    listen();
}

DesktopWindow::~DesktopWindow() {
    glfwDestroyWindow(handle_);
    if (--open_windows == 0) glfwTerminate();
}

void DesktopWindow::listen() {
    glfwSetWindowUserPointer(handle_, this);
    glfwSetKeyCallback(handle_, [](GLFWwindow* handle, int key, int /*scancode*/, int action, int /*modifiers*/) {
        add_button(handle, name_of_key(key), action);
    });
    glfwSetMouseButtonCallback(handle_, [](GLFWwindow* handle, int button, int action, int /*modifiers*/) {
        add_button(handle, name_of_mouse_button(button), action);
    });
    glfwSetCursorPosCallback(handle_,
                             [](GLFWwindow* handle, double x, double y) { owner_of(handle).move_pointer({x, y}); });
    glfwSetScrollCallback(handle_, [](GLFWwindow* handle, double x, double y) {
        owner_of(handle).events.push_back({Kind::wheel, {}, {x, y}});
    });
    glfwSetCharCallback(handle_, [](GLFWwindow* handle, unsigned character) {
        const std::u8string encoded = std::filesystem::path(std::u32string(1, character)).u8string();
        owner_of(handle).events.push_back({Kind::text, {encoded.begin(), encoded.end()}});
    });
    glfwSetDropCallback(handle_, [](GLFWwindow* handle, int count, const char** files) {
        for (const char* file : std::span(files, count)) owner_of(handle).events.push_back({Kind::drop, file});
    });
    glfwSetWindowRefreshCallback(handle_, [](GLFWwindow* handle) { owner_of(handle).is_damaged = true; });
}

void DesktopWindow::move_pointer(glm::dvec2 place) {
    if (applied_.locks_cursor) {
        events.push_back({Kind::look, {}, place - last_look_.value_or(place)});
        last_look_ = place;
        return;
    }
    // On a dense display, a unit of the desktop may be several pixels.
    glm::ivec2 units;
    glm::ivec2 pixels;
    glfwGetWindowSize(handle_, &units.x, &units.y);
    glfwGetFramebufferSize(handle_, &pixels.x, &pixels.y);
    if (!events.empty() && events.back().kind == Kind::move) events.pop_back();
    events.push_back({Kind::move, {}, place * glm::dvec2(pixels) / glm::dvec2(max(units, 1))});
}

void DesktopWindow::gather(double seconds) {
    if (events.empty() && seconds > 0.0) glfwWaitEventsTimeout(seconds);
    glfwPollEvents();
    events.append_range(gamepad_.events_for(Gamepad::read()));
}

gpu::NativeWindow DesktopWindow::native() const {
    return native_window_of(handle_);
}

Size DesktopWindow::size() const {
    glm::ivec2 pixels(0);
    if (!glfwGetWindowAttrib(handle_, GLFW_ICONIFIED)) glfwGetFramebufferSize(handle_, &pixels.x, &pixels.y);
    return Size(pixels.x, pixels.y);
}

float DesktopWindow::scale() const {
    float scale = 1.0f;
    glfwGetWindowContentScale(handle_, nullptr, &scale);
    return scale;
}

bool DesktopWindow::is_closing() const {
    return glfwWindowShouldClose(handle_);
}

bool DesktopWindow::is_dragging() const {
    return std::ranges::any_of(std::array{GLFW_MOUSE_BUTTON_LEFT, GLFW_MOUSE_BUTTON_RIGHT, GLFW_MOUSE_BUTTON_MIDDLE},
                               [&](int button) { return glfwGetMouseButton(handle_, button) == GLFW_PRESS; });
}

void DesktopWindow::set_full_screen(bool is_full) {
    if (!is_full) return glfwSetWindowMonitor(handle_, nullptr, framed_.x, framed_.y, framed_.z, framed_.w, 0);
    glfwGetWindowPos(handle_, &framed_.x, &framed_.y);
    glfwGetWindowSize(handle_, &framed_.z, &framed_.w);
    GLFWmonitor* monitor = monitor_at({framed_.x + framed_.z / 2, framed_.y + framed_.w / 2});
    // In the mode that the monitor is in, so that it does not blink.
    if (const GLFWvidmode* mode = monitor ? glfwGetVideoMode(monitor) : nullptr)
        glfwSetWindowMonitor(handle_, monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
}

void DesktopWindow::apply(const WindowSettings& settings) {
    const WindowSettings before = std::exchange(applied_, settings);
    if (settings.title != before.title) glfwSetWindowTitle(handle_, settings.title.c_str());
    if (settings.full_screen != before.full_screen) set_full_screen(settings.full_screen);
    if (settings.locks_cursor == before.locks_cursor) return;
    last_look_.reset();
    glfwSetInputMode(handle_, GLFW_CURSOR, settings.locks_cursor ? GLFW_CURSOR_DISABLED : GLFW_CURSOR_NORMAL);
}

}  // namespace lambent
