// The names of keys, buttons and axes. A key is named for its place on a US keyboard, whatever is printed on it.
#pragma once

#include <span>
#include <string>

namespace lambent {

// By GLFW's codes. A code that has no name gives an empty one.
std::string name_of_key(int code);
std::string name_of_mouse_button(int code);
std::span<const std::string> pad_buttons();
std::span<const std::string> pad_axes();

std::span<const std::string> all_buttons();
// The name as it is spelt here. Throws, with the nearest, if nothing has it.
const std::string& button_named(std::string_view name);
const std::string& axis_named(std::string_view name);

}  // namespace lambent
