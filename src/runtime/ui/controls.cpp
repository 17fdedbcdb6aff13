#include "runtime/ui/controls.h"

#include <algorithm>
#include <utility>

namespace lambent {
namespace {

using Kind = UiEvent::Kind;

// Where a caret may stand, in bytes.
std::vector<std::size_t> stops_in(std::string_view text) {
    std::vector<std::size_t> stops;
    for (const CodePoint& character : decode_utf8(text)) stops.push_back(character.byte);
    stops.push_back(text.size());
    return stops;
}

// The text may have been replaced since the caret was set.
std::size_t stop_at(std::span<const std::size_t> stops, std::size_t caret) {
    return std::min<std::size_t>(std::ranges::lower_bound(stops, caret) - stops.begin(), stops.size() - 1);
}

}  // namespace

std::optional<Control> Control::nearest(bool (Control::*test)() const) const {
    for (Control control = *this; control.placed_; control.placed_ = control.placed_->parent) {
        if ((control.*test)()) return control;
    }
    return std::nullopt;
}

bool Control::is_hit_by(const Vec2& pixel) const {
    const bool is_solid =
        takes_focus() || get<ScrollArea>() || (placed_->widget->blocks && (get<Panel>() || get<UiImage>()));
    if (!is_solid || placed_->opacity == 0.0f || !Area{.size = placed_->size}.contains(placed_->from_picture(pixel)))
        return false;
    for (const PlacedWidget* clipper = placed_->clipper; clipper; clipper = clipper->clipper) {
        if (!clipper->window.contains(clipper->from_picture(pixel))) return false;
    }
    return true;
}

void Control::tell(Kind kind) const {
    if (placed_->enabled || kind == Kind::blur) events_->push_back({kind, placed_->entity, scene_});
}

void Control::set_hovered(bool hovered) const {
    if (std::exchange(edit<Widget>().state.hovered, hovered) != hovered) tell(hovered ? Kind::enter : Kind::leave);
}

void Control::set_pressed(bool pressed) const {
    if (std::exchange(edit<Widget>().state.pressed, pressed) != pressed) tell(pressed ? Kind::press : Kind::release);
}

void Control::set_focused(bool focused) const {
    if (std::exchange(edit<Widget>().state.focused, focused) == focused) return;
    if (get<TextField>()) edit<Widget>().state.caret = get<TextField>()->text.size();
    tell(focused ? Kind::focus : Kind::blur);
}

void Control::press(const Vec2& pixel) const {
    // The grip is on a scroll bar's thumb. One that is pressed beside it takes it by the middle.
    Vec2& grip = edit<Widget>().state.grip = Vec2(-1.0f);
    const Vec2 point = placed_->from_picture(pixel);
    for (const int axis : {0, 1}) {
        if (placed_->overflow[axis] <= 0.0f || point[1 - axis] < placed_->window.size[1 - axis]) continue;
        const Area thumb = placed_->scroll_thumb(axis);
        grip[axis] = thumb.contains(point) ? point[axis] - thumb.corner[axis] : thumb.size[axis] / 2;
    }
    drag(pixel);
}

void Control::drag(const Vec2& pixel) const {
    const Vec2 point = placed_->from_picture(pixel);
    if (!placed_->enabled || !std::isfinite(point.x + point.y)) return;
    if (const Slider* slider = get<Slider>()) {
        const Area travel = placed_->slider_travel();
        slide_to(std::lerp(slider->min, slider->max, (point.x - travel.corner.x) / std::max(travel.size.x, 1e-6f)));
    }
    if (const TextField* field = get<TextField>()) {
        const float x = (point.x - placed_->text_corner.x) / placed_->label->size;
        edit<Widget>().state.caret = std::ranges::min(
            stops_in(field->text), {}, [&](std::size_t stop) { return std::abs(placed_->text.caret_at(stop) - x); });
    }
    for (const int axis : {0, 1}) {
        const float grip = get<Widget>()->state.grip[axis];
        if (placed_->overflow[axis] <= 0.0f || grip < 0.0f) continue;
        const float travel = placed_->window.size[axis] - placed_->scroll_thumb(axis).size[axis];
        Vec2 offset = placed_->scrolled;
        offset[axis] = placed_->overflow[axis] * (point[axis] - grip) / std::max(travel, 1e-6f);
        scroll_to(offset);
    }
}

void Control::click() const {
    if (!placed_->enabled) return;
    tell(Kind::click);
    if (!get<Checkbox>()) return;
    edit<Checkbox>().checked = !get<Checkbox>()->checked;
    tell(Kind::change);
}

void Control::slide_to(float value) const {
    const Slider& slider = *get<Slider>();
    if (slider.step > 0.0f) value = slider.min + slider.step * std::round((value - slider.min) / slider.step);
    value = std::clamp(value, std::min(slider.min, slider.max), std::max(slider.min, slider.max));
    if (std::exchange(edit<Slider>().value, value) != value) tell(Kind::change);
}

void Control::scroll_to(const Vec2& offset) const {
    const Vec2 held = clamp(offset, Vec2(0.0f), placed_->overflow);
    if (placed_->enabled && std::exchange(edit<ScrollArea>().offset, held) != held) tell(Kind::change);
}

void Control::bring_into_view() const {
    const std::optional<Control> area = nearest(&Control::scrolls);
    if (!area) return;
    const PlacedWidget& around = area->placed();
    const Vec2 start = around.from_picture(placed_->to_picture(Vec2(0.0f))) - around.inner.corner;
    const Vec2 end = around.from_picture(placed_->to_picture(placed_->size)) - around.inner.end();
    if (std::isfinite(start.x + start.y)) area->scroll_to(around.scrolled + min(start, max(end, 0.0f)));
}

bool Control::take_key(UiKey key) const {
    using enum UiKey;
    if (get<TextField>()) {
        key == enter ? tell(Kind::submit) : edit_text(key);
        return true;
    }
    if (const Slider* slider = get<Slider>()) {
        const float span = slider->max - slider->min;
        const float step = slider->step > 0.0f ? std::copysign(slider->step, span) : span / 20;
        if (key == left || key == down) slide_to(slider->value - step);
        if (key == right || key == up) slide_to(slider->value + step);
        if (key == home || key == end) slide_to(key == home ? slider->min : slider->max);
        return key >= left;
    }
    if (key == enter || key == space) click();
    return key == enter || key == space;
}

void Control::edit_text(UiKey key) const {
    using enum UiKey;
    std::string& text = edit<TextField>().text;
    std::size_t& caret = edit<Widget>().state.caret;
    const std::vector<std::size_t> stops = stops_in(text);
    const std::size_t stop = stop_at(stops, caret);
    const std::size_t before = stops[std::max(stop, 1uz) - 1];
    const std::size_t after = stops[std::min(stop + 1, stops.size() - 1)];
    const std::size_t erased = key == backspace ? stops[stop] - before : key == erase ? after - stops[stop] : 0;
    caret = key == left || key == backspace ? before
            : key == right                  ? after
            : key == home                   ? 0
            : key == end                    ? text.size()
                                            : stops[stop];
    text.erase(caret, erased);
    if (erased > 0) tell(Kind::change);
}

bool Control::take_text(std::string_view typed) const {
    if (!get<TextField>()) return false;
    TextField& field = edit<TextField>();
    std::size_t& caret = edit<Widget>().state.caret;
    const std::vector<std::size_t> stops = stops_in(field.text);
    caret = stops[stop_at(stops, caret)];

    std::string added;
    std::size_t length = stops.size() - 1;
    const std::vector<CodePoint> characters = decode_utf8(typed);
    for (std::size_t i = 0; i < characters.size() && (field.max_length == 0 || std::cmp_less(length, field.max_length));
         ++i) {
        const auto [code, byte] = characters[i];
        if (code < ' ' || code == 0x7f || code == 0xfffd) continue;
        added += typed.substr(byte, (i + 1 < characters.size() ? characters[i + 1].byte : typed.size()) - byte);
        ++length;
    }
    field.text.insert(caret, added);
    caret += added.size();
    if (!added.empty()) tell(Kind::change);
    return true;
}

}  // namespace lambent
