#include "runtime/window/buttons.h"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <vector>

#include "core/text.h"

namespace lambent {
namespace {

constexpr std::pair<int, std::string_view> named_keys[] = {
    {GLFW_KEY_SPACE, "space"},
    {GLFW_KEY_ESCAPE, "escape"},
    {GLFW_KEY_ENTER, "enter"},
    {GLFW_KEY_KP_ENTER, "enter"},
    {GLFW_KEY_TAB, "tab"},
    {GLFW_KEY_BACKSPACE, "backspace"},
    {GLFW_KEY_INSERT, "insert"},
    {GLFW_KEY_DELETE, "delete"},
    {GLFW_KEY_LEFT, "left"},
    {GLFW_KEY_RIGHT, "right"},
    {GLFW_KEY_UP, "up"},
    {GLFW_KEY_DOWN, "down"},
    {GLFW_KEY_PAGE_UP, "page_up"},
    {GLFW_KEY_PAGE_DOWN, "page_down"},
    {GLFW_KEY_HOME, "home"},
    {GLFW_KEY_END, "end"},
    {GLFW_KEY_LEFT_SHIFT, "shift"},
    {GLFW_KEY_RIGHT_SHIFT, "shift"},
    {GLFW_KEY_LEFT_CONTROL, "ctrl"},
    {GLFW_KEY_RIGHT_CONTROL, "ctrl"},
    {GLFW_KEY_LEFT_ALT, "alt"},
    {GLFW_KEY_RIGHT_ALT, "alt"},
    {GLFW_KEY_KP_ADD, "keypad_plus"},
    {GLFW_KEY_KP_SUBTRACT, "keypad_minus"},
};

const std::string& find_name(std::span<const std::string> names, std::string_view name, std::string_view kind) {
    auto found = std::ranges::find(names, name);
    if (found == names.end()) found = std::ranges::find(names, lowercase(name));
    if (found == names.end())
        fail("no {} is named \"{}\"; did you mean \"{}\"?", kind, name, nearest_word(name, names));
    return *found;
}

}  // namespace

std::string name_of_key(int code) {
    const auto* named = std::ranges::find(named_keys, code, [](const auto& entry) { return entry.first; });
    if (named != std::end(named_keys)) return std::string(named->second);
    if (code >= GLFW_KEY_F1 && code <= GLFW_KEY_F12) return text("f{}", code - GLFW_KEY_F1 + 1);
    if (code >= GLFW_KEY_KP_0 && code <= GLFW_KEY_KP_9) return text("keypad_{}", code - GLFW_KEY_KP_0);
    // The code of a key that prints is its character, in upper case.
    constexpr std::string_view printed = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789',-./;=[\\]`";
    const auto character = std::ranges::find(printed, code);
    return character == printed.end() ? "" : lowercase({character, 1});
}

std::string name_of_mouse_button(int code) {
    constexpr const char* names[] = {"mouse_left", "mouse_right", "mouse_middle", "mouse_back", "mouse_forward"};
    return code < std::ssize(names) ? names[code] : "";
}

std::span<const std::string> pad_buttons() {
    static const std::string names[GLFW_GAMEPAD_BUTTON_LAST + 1] = {
        "pad_a",     "pad_b",     "pad_x",     "pad_y",          "pad_left_bumper", "pad_right_bumper",
        "pad_back",  "pad_start", "pad_guide", "pad_left_stick", "pad_right_stick", "pad_up",
        "pad_right", "pad_down",  "pad_left"};
    return names;
}

std::span<const std::string> pad_axes() {
    static const std::string names[GLFW_GAMEPAD_AXIS_LAST + 1] = {"left_x",  "left_y",       "right_x",
                                                                  "right_y", "left_trigger", "right_trigger"};
    return names;
}

std::span<const std::string> all_buttons() {
    static const std::vector<std::string> all = [] {
        std::vector<std::string> names;
        const auto add = [&](const std::string& name) {
            if (!name.empty() && !std::ranges::contains(names, name)) names.push_back(name);
        };
        for (int code = 0; code <= GLFW_KEY_LAST; ++code) add(name_of_key(code));
        for (int code = 0; code <= GLFW_MOUSE_BUTTON_LAST; ++code) add(name_of_mouse_button(code));
        names.append_range(pad_buttons());
        return names;
    }();
    return all;
}

const std::string& button_named(std::string_view name) {
    return find_name(all_buttons(), name, "key or button");
}

const std::string& axis_named(std::string_view name) {
    return find_name(pad_axes(), name, "axis");
}

}  // namespace lambent
