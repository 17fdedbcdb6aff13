// Controls for numbers and colours. Each is as wide as the next item may be, and returns whether it changed its value.
#pragma once

#include "core/fields.h"

namespace lambent::editor {

struct NumberStyle {
    FieldInfo info;
    bool is_whole = false;
    bool is_in_pixels = false;
    bool slides = false;  // else it does so only if its range is short
};

bool edit_number(double& value, const NumberStyle& style);
// Side by side.
bool edit_numbers(std::span<double> values, const NumberStyle& style);
// As pitch, yaw and roll.
bool edit_rotation(DQuat& rotation);
// Three or four numbers, and a picker. It is HDR unless the range ends at 1.
bool edit_color(std::span<double> values, const FieldInfo& info);

}  // namespace lambent::editor
