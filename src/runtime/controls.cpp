#include "runtime/controls.h"
#include <ranges>

namespace lambent {
namespace {

using Kind = InputEvent::Kind;

UiKey ui_key_of(std::string_view name) {
    // In the order of UiKey.
    constexpr std::string_view names[] = {"",     "tab",   "enter", "space", "escape", "backspace", "delete",
                                          "left", "right", "up",    "down",  "home",   "end"};
    const auto* found = std::ranges::find(names, name);
    return found == std::end(names) ? UiKey::other : static_cast<UiKey>(found - names);
}

}  // namespace

std::optional<UiInput> Controls::for_ui(const InputEvent& event, bool has_pointer) const {
    const auto at_pointer = [&](UiInput::Kind kind) {
        return has_pointer ? std::optional(UiInput{kind, all_.pointer, event.value}) : std::nullopt;
    };
    if (event.kind == Kind::move) return at_pointer(UiInput::Kind::move);
    if (event.kind == Kind::wheel) return at_pointer(UiInput::Kind::wheel);
    if (event.kind == Kind::text) return UiInput{.kind = UiInput::Kind::text, .text = event.name};
    if (event.name == "mouse_left")
        return at_pointer(event.kind == Kind::press ? UiInput::Kind::press : UiInput::Kind::release);
    // The other buttons do nothing to a widget, but moving to where the pointer is tells whether one is in the way.
    if (event.name.starts_with("mouse_")) return at_pointer(UiInput::Kind::move);
    if ((event.kind != Kind::press && event.kind != Kind::repeat) || event.name.starts_with("pad_"))
        return std::nullopt;
    return UiInput{.kind = UiInput::Kind::key, .key = ui_key_of(event.name), .shift = all_.down("shift")};
}

std::vector<UiEvent> Controls::take(Scene& scene, Size size, std::span<const InputEvent> events) {
    std::vector<UiInput> inputs;
    std::vector<std::optional<std::size_t>> input_of_event;
    all_.begin_frame();
    for (const InputEvent& event : events) {
        all_.take(event);
        const std::optional<UiInput> input = for_ui(event, !holds_cursor(scene));
        input_of_event.push_back(input ? std::optional(inputs.size()) : std::nullopt);
        if (input) inputs.push_back(*input);
    }
    UiResponse response = inputs.empty() && !is_typing_ ? UiResponse() : handle_ui_input(scene, size, inputs);
    is_typing_ = response.has_keyboard;

    // The game always knows where the pointer is, and that what it saw go down has come up.
    left_.begin_frame();
    left_.actions = scene.settings.input.actions;
    for (const auto& [event, input] : std::views::zip(events, input_of_event)) {
        if (!input || !response.consumed[*input] || event.kind == Kind::move || event.kind == Kind::release)
            left_.take(event);
    }
    if (left_.pressed("mouse_left") || !scene.settings.window.locks_cursor) has_escaped_ = false;
    if (left_.pressed("escape") && scene.settings.window.locks_cursor) has_escaped_ = true;
    // A game that steers by the mouse must not turn while the user has the cursor back.
    if (scene.settings.window.locks_cursor && !holds_cursor(scene)) left_.motion = Vec2(0.0f);
    return std::move(response.events);
}

}  // namespace lambent
