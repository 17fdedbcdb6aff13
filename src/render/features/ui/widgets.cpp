// How each kind of widget looks.
#include "render/features/ui/widgets.h"

#include "scene/2d/content.h"

namespace lambent {
namespace {

constexpr Rgba8 white(255);

Rgba8 or_else(const Rgba8& own, const Rgba8& themed) {
    return own.a == 0 ? themed : own;
}

Rgba8 blended(const Rgba8& color, float grey, float share) {
    return {round(mix(Vec3(color), Vec3(grey), share)), color.a};
}

class Look {
public:
    Look(Painter& painter, const Scene& scene, const PlacedWidget& placed)
        : painter_(painter), scene_(scene), placed_(placed), theme_(*placed.theme), whole_{.size = placed.size} {}

    void paint(std::optional<std::uint32_t> texture) {
        if (!placed_.enabled) painter_.fade(0.45f);
        if (const Panel* panel = get<Panel>()) paint(*panel);
        if (const UiImage* image = get<UiImage>()) paint(*image, texture);
        if (const Button* button = get<Button>())
            paint_ground(whole_, lit(or_else(button->color, theme_.face)), theme_.radius);
        if (const ProgressBar* bar = get<ProgressBar>()) paint(*bar);
        if (const Checkbox* box = get<Checkbox>()) paint(*box);
        if (const Slider* slider = get<Slider>()) paint(*slider);
        if (get<ScrollArea>()) paint_bars();
        if (const TextField* field = get<TextField>()) return paint(*field);
        if (placed_.widget->state.focused) painter_.box(whole_.inset(-3.0f), theme_.accent, theme_.radius + 3.0f, 2.0f);
        if (placed_.label) painter_.text(placed_.text, placed_.text_corner, placed_.label->size, placed_.label->color);
    }

private:
    template <class Component>
    const Component* get() const {
        return scene_.get<Component>(placed_.entity);
    }

    // As it answers the pointer.
    Rgba8 lit(const Rgba8& color) const {
        const auto& state = placed_.widget->state;
        if (!placed_.enabled || !(state.hovered || state.pressed)) return color;
        return state.hovered && state.pressed ? blended(color, 0.0f, 0.2f) : blended(color, 255.0f, 0.12f);
    }
    Rgba8 lit_if_button(const Rgba8& color) const { return get<Button>() ? lit(color) : color; }

    void paint_ground(const Area& area, const Rgba8& color, float radius) {
        if (!get<Panel>() && !get<UiImage>()) painter_.box(area, color, radius);
    }

    void paint(const Panel& panel) {
        painter_.box(whole_, lit_if_button(panel.color), panel.radius);
        if (panel.border > 0.0f) painter_.box(whole_, panel.border_color, panel.radius, panel.border);
    }

    // In nine slices, of which a plain image has only the middle one.
    void paint(const UiImage& image, std::optional<std::uint32_t> texture) {
        const Rgba8 color = lit_if_button(image.color);
        if (!texture) return painter_.box(whole_, color, 0.0f);
        const Vec4 region = region_of(scene_, image);
        const Vec2 lead(image.slices);
        const Vec2 trail(image.slices.z, image.slices.w);
        const Vec2 end = Vec2(region) + Vec2(region.z, region.w);
        const Vec2 scale = min(Vec2(image.scale), whole_.size / max(lead + trail, 1e-6f));
        const Vec2 places[] = {Vec2(0.0f), scale * lead, whole_.size - scale * trail, whole_.size};
        const Vec2 texels[] = {Vec2(region), Vec2(region) + lead, end - trail, end};

        const Vec2 texel = 1.0f / size_of(scene_, image.texture);
        for (int i = 0; i < 9; ++i) {
            const auto slice_of = [x = i % 3, y = i / 3](const Vec2* stops) {
                const Vec2 corner(stops[x].x, stops[y].y);
                return Area{corner, Vec2(stops[x + 1].x, stops[y + 1].y) - corner};
            };
            const Area slice = slice_of(texels);
            const Area frame = slice.inset(0.5f);
            painter_.image(slice_of(places), {texel * slice.corner, texel * slice.size},
                           {texel * frame.corner, texel * frame.size}, color,
                           *texture | (image.texture.camera ? shader::quad_camera : shader::quad_image));
        }
    }

    void paint(const ProgressBar& bar) {
        const Vec2 padding = placed_.widget->padding;
        paint_ground(whole_, theme_.well, theme_.radius);
        painter_.box({padding, (whole_.size - 2.0f * padding) * Vec2(std::clamp(bar.value, 0.0f, 1.0f), 1.0f)},
                     or_else(bar.color, theme_.accent), theme_.radius - padding.y);
    }

    void paint(const Checkbox& checkbox) {
        const Area box = placed_.check_box();
        const float radius = std::min(theme_.radius, box.size.x / 4);
        painter_.box(box, lit(checkbox.checked ? or_else(checkbox.color, theme_.accent) : theme_.well), radius);
        if (!checkbox.checked) return painter_.box(box, blended(theme_.face, 255.0f, 0.2f), radius, 1.0f);
        const Vec2 heel = box.corner + box.size * Vec2(0.43f, 0.7f);
        for (const Vec2& tip : {Vec2(0.25f, 0.52f), Vec2(0.76f, 0.31f)})
            painter_.stroke(heel, box.corner + box.size * tip, box.size.x / 8, white);
    }

    void paint(const Slider& slider) {
        const Area travel = placed_.slider_travel();
        const float span = slider.max - slider.min;
        const float done =
            span == 0.0f ? 0.0f : travel.size.x * std::clamp((slider.value - slider.min) / span, 0.0f, 1.0f);
        const float knob = travel.size.y;
        const Area track{travel.corner + knob * Vec2(-0.5f, 0.35f), {travel.size.x + knob, 0.3f * knob}};
        paint_ground(track, theme_.face, knob);
        painter_.box({track.corner, {done + knob / 2, track.size.y}}, or_else(slider.color, theme_.accent), knob);
        painter_.box({travel.corner + Vec2(done - knob / 2, 0.0f), Vec2(knob)}, lit({228, 232, 240, 255}), knob);
    }

    void paint_bars() {
        for (const int axis : {0, 1}) {
            if (placed_.overflow[axis] > 0.0f)
                painter_.box(placed_.scroll_thumb(axis).inset(2.0f), lit(blended(theme_.face, 255.0f, 0.2f)),
                             theme_.radius);
        }
    }

    void paint(const TextField& field) {
        const Label& label = *placed_.label;
        const auto& state = placed_.widget->state;
        paint_ground(whole_, theme_.well, theme_.radius);
        if (state.focused || !(get<Panel>() || get<UiImage>()))
            painter_.box(whole_, state.focused ? theme_.accent : lit(theme_.face), theme_.radius,
                         state.focused ? 2.0f : 1.0f);

        const float stem = painter_.in_whole_pixels(label.size / 14);
        painter_.clip_to({{placed_.inner.corner.x - stem, 0.0f}, {placed_.inner.size.x + 2.0f * stem, placed_.size.y}});
        if (state.focused) {
            const Vec2 top = placed_.text_corner +
                             label.size * Vec2(placed_.text.caret_at(field.text.empty() ? 0 : state.caret), 0.1f);
            painter_.box({top, {stem, label.size * (placed_.text.size.y - 0.2f)}}, label.color, 0.0f);
        }
        if (field.text.empty()) painter_.fade(0.25f);
        painter_.text(placed_.text, placed_.text_corner, label.size, label.color);
    }

    Painter& painter_;
    const Scene& scene_;
    const PlacedWidget& placed_;
    const Theme& theme_;
    const Area whole_;
};

}  // namespace

void paint_widget(Painter& painter, const Scene& scene, const PlacedWidget& placed, const WidgetAssets& assets) {
    Look(painter, scene, placed).paint(assets.texture_of(placed.entity));
}

}  // namespace lambent
