#include "lambent/input.h"

#include <utility>
#include "runtime/window/buttons.h"

namespace lambent {

bool Input::down(std::string_view button) const {
    return down_.contains(button_named(button));
}

bool Input::pressed(std::string_view button) const {
    return pressed_.contains(button_named(button));
}

bool Input::released(std::string_view button) const {
    return released_.contains(button_named(button));
}

float Input::axis(std::string_view name) const {
    const auto found = axes_.find(axis_named(name));
    return found == axes_.end() ? 0.0f : found->second;
}

void Input::begin_frame() {
    pressed_.clear();
    released_.clear();
    motion = wheel = Vec2(0.0f);
    text.clear();
}

void Input::take(const InputEvent& event) {
    using Kind = InputEvent::Kind;
    switch (event.kind) {
        case Kind::press:
            if (down_.insert(button_named(event.name)).second) pressed_.insert(button_named(event.name));
            break;
        case Kind::release:
            if (down_.erase(button_named(event.name))) released_.insert(button_named(event.name));
            break;
        case Kind::move:
            if (std::exchange(knows_pointer_, true)) motion += event.value - pointer;
            pointer = event.value;
            break;
        case Kind::look:
            motion += event.value;
            knows_pointer_ = false;  // it may come back anywhere
            break;
        case Kind::wheel: wheel += event.value; break;
        case Kind::axis: axes_[axis_named(event.name)] = event.value.x; break;
        case Kind::text: text += event.name; break;
        default: break;
    }
}

}  // namespace lambent
