// What each kind of control does with the input that reaches it.
#pragma once

#include "scene/2d/layout.h"

namespace lambent {

class Control {
public:
    Control(Scene& scene, const PlacedWidget& placed, std::vector<UiEvent>& events)
        : scene_(&scene), placed_(&placed), events_(&events) {}

    template <class Component>
    const Component* get() const {
        return scene_->get<Component>(placed_->entity);
    }
    const PlacedWidget& placed() const { return *placed_; }
    bool operator==(const Control& other) const { return placed_ == other.placed_; }
    // The nearest for which the test holds, from this one upwards.
    std::optional<Control> nearest(bool (Control::*test)() const) const;

    bool takes_focus() const { return get<Button>() || get<Checkbox>() || get<Slider>() || get<TextField>(); }
    bool scrolls() const { return any(greaterThan(placed_->overflow, Vec2(0.0f))); }
    bool is_hit_by(const Vec2& pixel) const;

    // These three tell of a change.
    void set_hovered(bool hovered) const;
    void set_pressed(bool pressed) const;
    void set_focused(bool focused) const;

    void press(const Vec2& pixel) const;
    void drag(const Vec2& pixel) const;
    void click() const;
    void scroll_to(const Vec2& offset) const;
    // Scrolls the areas above it.
    void bring_into_view() const;
    // These two return whether the control has a use for it.
    bool take_key(UiKey key) const;
    bool take_text(std::string_view typed) const;

private:
    template <class Component>
    Component& edit() const {
        return scene_->edit<Component>(placed_->entity);
    }
    // One that is disabled tells of nothing new.
    void tell(UiEvent::Kind kind) const;
    void slide_to(float value) const;
    void edit_text(UiKey key) const;

    Scene* scene_;
    const PlacedWidget* placed_;
    std::vector<UiEvent>* events_;
};

}  // namespace lambent
