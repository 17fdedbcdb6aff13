#pragma once

#include <GLFW/glfw3.h>

#include "lambent/input.h"

namespace lambent {

// Turns the states of a gamepad, which GLFW only lets one ask for, into events.
class Gamepad {
public:
    // Of the first that is plugged in, if any.
    static std::optional<GLFWgamepadstate> read();
    // Sticks run from -1 to 1, with +Y up and a dead zone. Triggers run from 0 to 1.
    std::vector<InputEvent> events_for(const std::optional<GLFWgamepadstate>& state);

private:
    bool buttons_[GLFW_GAMEPAD_BUTTON_LAST + 1] = {};
    float axes_[GLFW_GAMEPAD_AXIS_LAST + 1] = {};
};

}  // namespace lambent
