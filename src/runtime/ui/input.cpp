// Which widget an input goes to. Hover, press and focus are kept in the widgets, so nothing here outlives a call.
#include <algorithm>
#include <ranges>

#include "core/text.h"
#include "runtime/ui/controls.h"
#include "scene/2d/layers.h"

namespace lambent {
namespace {

constexpr float notch = 48.0f;  // units that the wheel scrolls by

std::vector<Scene*> with_layers(Scene& scene) {
    scene.update();
    std::vector<Scene*> scenes{&scene};
    scenes.append_range(layers_of(scene, LayerChoice::visible));
    return scenes;
}

// All widgets as they lie for one input, from the lowest.
class Dispatch {
public:
    Dispatch(std::span<Scene* const> scenes, Size size, std::vector<UiEvent>& events) {
        for (Scene* scene : scenes) {
            const UiLayout& layout = layouts_.emplace_back(lay_out(*scene, size));
            for (const PlacedWidget& placed : layout) add({*scene, placed, events});
            forget_hidden(*scene, layout, events);
        }
    }

    bool has_pointer() const { return hovered_ || pressed_; }
    bool has_keyboard() const { return focused_ && focused_->get<TextField>(); }

    // Returns whether it was consumed.
    bool take(const UiInput& input) {
        switch (input.kind) {
            case UiInput::Kind::move: return move(input.position);
            case UiInput::Kind::press: return press(input.position);
            case UiInput::Kind::release: return release(input.position);
            case UiInput::Kind::wheel: return turn_wheel(input.position, input.wheel);
            case UiInput::Kind::key: return take_key(input.key, input.shift);
            default: return focused_ && focused_->take_text(input.text);
        }
    }

private:
    void add(const Control& control) {
        controls_.push_back(control);
        const auto& state = control.placed().widget->state;
        if (state.hovered) hovered_ = control;
        if (state.pressed) pressed_ = control;
        if (state.focused) control.placed().enabled ? focus(control) : control.set_focused(false);
    }

    static void forget_hidden(Scene& scene, const UiLayout& layout, std::vector<UiEvent>& events) {
        for (const Entity entity : scene.all<Widget>()) {
            const auto& state = scene.get<Widget>(entity)->state;
            if (!(state.hovered || state.pressed || state.focused) ||
                std::ranges::contains(layout, entity, &PlacedWidget::entity))
                continue;
            const PlacedWidget nowhere{entity};
            const Control control(scene, nowhere, events);
            control.set_hovered(false);
            control.set_pressed(false);
            control.set_focused(false);
        }
    }

    // What lies on a control, such as a button's icon, is a part of it.
    std::optional<Control> hit_by(const Vec2& pixel) const {
        for (const Control& control : std::views::reverse(controls_)) {
            if (control.is_hit_by(pixel)) return control.nearest(&Control::takes_focus).value_or(control);
        }
        return std::nullopt;
    }

    void hover(const std::optional<Control>& next) {
        if (hovered_ && hovered_ != next) hovered_->set_hovered(false);
        if (next && hovered_ != next) next->set_hovered(true);
        hovered_ = next;
    }

    void focus(const std::optional<Control>& next) {
        if (focused_ && focused_ != next) focused_->set_focused(false);
        if (next && !(next->get<Widget>() && next->get<Widget>()->state.focused)) next->set_focused(true);
        focused_ = next;
    }

    bool move(const Vec2& pixel) {
        const std::optional<Control> hit = hit_by(pixel);
        hover(pressed_ && pressed_ != hit ? std::nullopt : hit);
        if (pressed_) pressed_->drag(pixel);
        return has_pointer();
    }

    // A click gives the focus to a text field alone: a button that kept it would take Space from the game.
    bool press(const Vec2& pixel) {
        if (pressed_) pressed_->set_pressed(false);
        hover(pressed_ = hit_by(pixel));
        focus(pressed_ && pressed_->get<TextField>() && pressed_->placed().enabled ? pressed_ : std::nullopt);
        if (!pressed_) return false;
        pressed_->set_pressed(true);
        pressed_->press(pixel);
        return true;
    }

    bool release(const Vec2& pixel) {
        const std::optional<Control> held = std::exchange(pressed_, {});
        const std::optional<Control> hit = hit_by(pixel);
        if (held) held->set_pressed(false);
        if (held && held == hit) held->click();
        hover(hit);
        return held.has_value();
    }

    bool turn_wheel(const Vec2& pixel, Vec2 notches) {
        const std::optional<Control> hit = hit_by(pixel);
        if (const std::optional<Control> area = hit ? hit->nearest(&Control::scrolls) : std::nullopt) {
            if (area->placed().overflow.y == 0.0f) notches.x += notches.y;
            area->scroll_to(area->placed().scrolled - notch * notches);
        }
        return hit.has_value();
    }

    bool take_key(UiKey key, bool shift) {
        if (key == UiKey::tab) return move_focus(shift);
        if (!focused_) return false;
        if (key != UiKey::escape) return focused_->take_key(key);
        focus({});
        return true;
    }

    bool move_focus(bool backwards) {
        std::vector<Control> stops = controls_;
        std::erase_if(stops,
                      [](const Control& control) { return !control.takes_focus() || !control.placed().enabled; });
        if (stops.empty()) return false;
        if (backwards) std::ranges::reverse(stops);
        const auto present = std::ranges::find_if(stops, [&](const Control& control) { return control == focused_; });
        const Control& next = stops.end() - present > 1 ? present[1] : stops.front();
        focus(next);
        next.bring_into_view();
        return true;
    }

    std::vector<UiLayout> layouts_;
    std::vector<Control> controls_;
    std::optional<Control> hovered_;
    std::optional<Control> pressed_;
    std::optional<Control> focused_;
};

}  // namespace

UiResponse handle_ui_input(Scene& scene, Size size, std::span<const UiInput> inputs) {
    const std::vector<Scene*> scenes = with_layers(scene);
    UiResponse response;
    std::optional<Dispatch> dispatch(std::in_place, scenes, size, response.events);
    for (std::size_t seen = response.events.size(); const UiInput& input : inputs) {
        // Whatever moves a widget or its text tells of it.
        if (std::exchange(seen, response.events.size()) != response.events.size())
            dispatch.emplace(scenes, size, response.events);
        response.consumed.push_back(dispatch->take(input));
    }
    response.has_pointer = dispatch->has_pointer();
    response.has_keyboard = dispatch->has_keyboard();

    // A callback may destroy any widget, its own too, or let go of a layer.
    for (const UiEvent& event : response.events) {
        const bool exists = (event.scene == &scene || std::ranges::contains(layers_of(scene), event.scene)) &&
                            event.scene->contains(event.widget);
        const Widget* widget = exists ? event.scene->get<Widget>(event.widget) : nullptr;
        if (const auto callback = widget ? widget->on_event : nullptr) callback(event);
    }
    return response;
}

void set_focus(Scene& scene, Entity widget) {
    const PlacedWidget nowhere{widget};
    std::vector<UiEvent> untold;
    const Control control(scene, nowhere, untold);
    if (widget && !control.takes_focus()) fail("\"{}\" is no control, and cannot take the focus", scene.name(widget));
    for (const Entity entity : scene.all<Widget>()) {
        if (scene.get<Widget>(entity)->state.focused) scene.edit<Widget>(entity).state.focused = false;
    }
    if (widget) control.set_focused(true);
}

}  // namespace lambent
