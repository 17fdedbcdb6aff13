#include "lambent/input.h"

#include <algorithm>
#include <ranges>
#include <utility>

#include "core/text.h"
#include "runtime/window/buttons.h"

namespace lambent {
namespace {

constexpr float threshold = 0.5f;  // beyond which an axis counts as a button that is down

// Looks up a button or an axis. A name that is neither may be a mistyped action, so the error lists those.
std::string resolve(const auto& look_up, std::string_view name, std::span<const Action> actions) try {
    return look_up(name);
} catch (const Error& error) {
    if (actions.empty()) throw;
    fail("{} The actions are {}", error.what(), join(actions | std::views::transform(&Action::name)));
}

}  // namespace

const Action* Input::action_named(std::string_view name) const {
    const auto found = std::ranges::find(actions, name, &Action::name);
    return found == actions.end() ? nullptr : &*found;
}

float Input::strength_of(const std::vector<std::string>& inputs, const Buttons& buttons, const Axes& axes) {
    float most = 0.0f;
    for (const std::string_view input : inputs) {
        const bool is_reversed = input.size() > 1 && input.starts_with('-');
        if (is_reversed || std::ranges::contains(pad_axes(), input)) {
            const auto found = axes.find(axis_named(input.substr(is_reversed)));
            if (found != axes.end()) most = std::max(most, is_reversed ? -found->second : found->second);
        } else if (buttons.contains(button_named(input))) {
            most = 1.0f;
        }
    }
    return most;
}

bool Input::down(std::string_view button) const {
    const Action* action = action_named(button);
    if (!action) return down_.contains(resolve(button_named, button, actions));
    return within(button, [&] { return strength_of(action->inputs, down_, axes_) > threshold; });
}

// An action is pressed by the first of its inputs, and released by the last.
bool Input::pressed(std::string_view button) const {
    const Action* action = action_named(button);
    if (!action) return pressed_.contains(resolve(button_named, button, actions));
    return within(button, [&] { return strength_of(action->inputs, pressed_, axes_) > threshold; }) &&
           strength_of(action->inputs, down_before_, axes_before_) <= threshold;
}

bool Input::released(std::string_view button) const {
    const Action* action = action_named(button);
    if (!action) return released_.contains(resolve(button_named, button, actions));
    return !down(button) && strength_of(action->inputs, released_, axes_before_) > threshold;
}

float Input::axis(std::string_view name) const {
    const Action* action = action_named(name);
    if (!action) {
        const auto found = axes_.find(resolve(axis_named, name, actions));
        return found == axes_.end() ? 0.0f : found->second;
    }
    return within(
        name, [&] { return strength_of(action->inputs, down_, axes_) - strength_of(action->opposite, down_, axes_); });
}

void Input::begin_frame() {
    down_before_ = down_;
    axes_before_ = axes_;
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
