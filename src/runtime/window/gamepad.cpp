#include "runtime/window/gamepad.h"

#include <algorithm>
#include <utility>

#include "runtime/window/buttons.h"

namespace lambent {
namespace {

// A worn stick rests off its centre. The zone is round, so that it bends no direction.
Vec2 without_dead_zone(float right, float down) {
    constexpr float zone = 0.15f;
    const Vec2 tilt(right, -down);
    const float reach = length(tilt);
    return reach <= zone ? Vec2(0.0f) : tilt / reach * std::min((reach - zone) / (1.0f - zone), 1.0f);
}

}  // namespace

std::optional<GLFWgamepadstate> Gamepad::read() {
    GLFWgamepadstate state;
    for (int joystick = 0; joystick <= GLFW_JOYSTICK_LAST; ++joystick) {
        if (glfwGetGamepadState(joystick, &state)) return state;
    }
    return std::nullopt;
}

std::vector<InputEvent> Gamepad::events_for(const std::optional<GLFWgamepadstate>& state) {
    using Kind = InputEvent::Kind;
    const auto [buttons, raw] = state.value_or(GLFWgamepadstate{.axes = {0, 0, 0, 0, -1, -1}});
    const Vec2 left = without_dead_zone(raw[0], raw[1]);
    const Vec2 right = without_dead_zone(raw[2], raw[3]);
    const float axes[] = {left.x, left.y, right.x, right.y, 0.5f + 0.5f * raw[4], 0.5f + 0.5f * raw[5]};

    std::vector<InputEvent> events;
    for (std::size_t i = 0; i < std::size(buttons); ++i) {
        const bool is_down = buttons[i] == GLFW_PRESS;
        if (std::exchange(buttons_[i], is_down) != is_down)
            events.push_back({is_down ? Kind::press : Kind::release, pad_buttons()[i]});
    }
    for (std::size_t i = 0; i < std::size(axes); ++i) {
        if (std::exchange(axes_[i], axes[i]) != axes[i]) events.push_back({Kind::axis, pad_axes()[i], {axes[i], 0.0f}});
    }
    return events;
}

}  // namespace lambent
