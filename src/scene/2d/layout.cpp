// Widths are measured upwards and settled downwards. Text then wraps, and heights follow in the same way.
#include "scene/2d/layout.h"

#include <ranges>

#include "scene/2d/content.h"

namespace lambent {
namespace {

constexpr float bar_width = 10.0f;
constexpr float box_side = 1.15f;  // of a checkbox, in ems
const Widget plain_widget;
const Label plain_label;

// What is known of a widget only while it is laid out.
struct Node {
    std::optional<std::size_t> parent;
    std::vector<std::size_t> children;
    const Stack* stack = nullptr;
    glm::bvec2 scrolls{false};
    ShapedText text;
    Vec2 lead{0.0f};     // from its top left to its inner area
    Vec2 trail{0.0f};    // likewise at the bottom right
    Vec2 least{0.0f};    // that its control or image asks for
    Vec2 content{0.0f};  // of its children
    Vec2 wanted{0.0f};
    Vec2 position{0.0f};  // in its parent's inner area

    bool runs_along(int axis) const { return stack && (stack->direction == StackDirection::row) == (axis == 0); }
};

Vec2 scale_of(const UiCanvas& canvas, const Vec2& picture) {
    const Vec2 fits = picture / canvas.size;
    switch (canvas.scaling) {
        case CanvasScaling::fit_height: return Vec2(fits.y);
        case CanvasScaling::fit_width: return Vec2(fits.x);
        case CanvasScaling::letterbox: return Vec2(std::min(fits.x, fits.y));
        case CanvasScaling::crop: return Vec2(std::max(fits.x, fits.y));
        case CanvasScaling::stretch: return fits;
        default: return Vec2(1.0f);
    }
}

Mat3 affine(const glm::mat2& axes, const Vec2& origin) {
    return {Vec3(axes[0], 0.0f), Vec3(axes[1], 0.0f), Vec3(origin, 1.0f)};
}

class Layouter {
public:
    Layouter(const Scene& scene, Size picture) : scene_(scene), picture_(picture.width, picture.height) {}

    UiLayout run() && {
        for (const Entity canvas : scene_.all<UiCanvas>()) gather(canvas);
        for (const int axis : {0, 1}) {
            for (std::size_t i = nodes_.size(); i-- > 0;) measure(placed_[i], nodes_[i], axis);
            for (std::size_t i = 0; i < nodes_.size(); ++i) arrange(placed_[i], nodes_[i], axis);
        }
        for (std::size_t i = 0; i < nodes_.size(); ++i) place(placed_[i], nodes_[i]);
        return std::move(placed_);
    }

private:
    void gather(Entity canvas) {
        std::vector<std::pair<Entity, std::optional<std::size_t>>> open{{canvas, {}}};
        while (!open.empty()) {
            const auto [entity, parent] = open.back();
            open.pop_back();
            if (!scene_.is_visible(entity) || (parent && scene_.get<UiCanvas>(entity))) continue;
            for (const Entity child : std::views::reverse(scene_.children(entity)))
                open.emplace_back(child, nodes_.size());
            if (parent) nodes_[*parent].children.push_back(nodes_.size());
            const Widget* widget = scene_.get<Widget>(entity);
            describe(
                placed_.emplace_back(entity, widget ? widget : &plain_widget, &scene_.get<UiCanvas>(canvas)->theme),
                nodes_.emplace_back(parent));
        }
    }

    void describe(PlacedWidget& placed, Node& node) const {
        const Entity entity = placed.entity;
        const TextField* field = scene_.get<TextField>(entity);
        const Label* label = scene_.get<Label>(entity);
        placed.label = label ? label : field ? &plain_label : nullptr;
        if (placed.label)
            node.text =
                shape_text(field && !field->text.empty() ? field->text : placed.label->text, placed.label->fonts);

        const float em = (label ? *label : plain_label).size;
        Vec2 padding = placed.widget->padding;
        if (padding == Vec2(0.0f) && placed.label && (field || scene_.get<Button>(entity)))
            padding = em * Vec2(field ? 0.5f : 0.8f, 0.3f);
        node.lead = node.trail = padding;
        node.stack = scene_.get<Stack>(entity);
        if (const ScrollArea* area = scene_.get<ScrollArea>(entity)) node.scrolls = {area->horizontal, area->vertical};
        node.trail += bar_width * Vec2(node.scrolls.y, node.scrolls.x);

        if (scene_.get<Checkbox>(entity)) {
            node.lead.x += em * (box_side + (label ? 0.5f : 0.0f));
            node.least.y = em * box_side;
        }
        if (scene_.get<Slider>(entity)) node.least = {160.0f, 20.0f};
        if (scene_.get<ProgressBar>(entity)) node.least = {160.0f, 12.0f};
        if (field) node.least.x = 11.0f * em;
        if (const UiImage* image = scene_.get<UiImage>(entity)) {
            const Vec4 slices = image->scale * image->slices;
            node.least = max(node.least, slices == Vec4(0.0f) ? fitted_size(max(placed.widget->size, 0.0f),
                                                                            image->scale * region_of(scene_, *image))
                                                              : Vec2(slices.x + slices.z, slices.y + slices.w));
        }
    }

    // Before its width is known, it wraps only where its label says.
    void set_text(PlacedWidget& placed, const Node& node, bool has_width) const {
        const Label& label = *placed.label;
        LineRules rules{.align_width = placed.inner.size.x / label.size,
                        .align = share_of(label.align),
                        .spacing = label.line_spacing};
        if (!rules.align && scene_.get<Button>(placed.entity)) rules.align = 0.5f;
        if (!scene_.get<TextField>(placed.entity)) {
            if (has_width && label.wraps) rules.wrap_width = rules.align_width;
            if (label.max_width > 0.0f) rules.wrap_width = std::min(rules.wrap_width, label.max_width / label.size);
        }
        placed.text = break_lines(node.text, rules);
    }

    void measure(PlacedWidget& placed, Node& node, int axis) const {
        float& content = node.content[axis];
        for (const std::size_t child : node.children) {
            const float wanted = nodes_[child].wanted[axis];
            content = node.runs_along(axis) ? content + wanted + (child == node.children[0] ? 0.0f : node.stack->gap)
                                            : std::max(content, wanted + std::abs(placed_[child].widget->offset[axis]));
        }
        float inside = content;
        if (placed.label) {
            set_text(placed, node, axis == 1);
            // A field does not grow as it is typed into.
            if (axis == 1 || !scene_.get<TextField>(placed.entity))
                inside = std::max(inside, placed.label->size * placed.text.size[axis]);
        }
        const float given = placed.widget->size[axis];
        const float natural = std::max(node.lead[axis] + inside + node.trail[axis], node.least[axis]);
        node.wanted[axis] = given > 0.0f ? given : natural - given;
    }

    // The widget's own size is settled by now, unless it is a canvas.
    void arrange(PlacedWidget& placed, const Node& node, int axis) {
        if (!node.parent) fit_canvas(placed);
        placed.inner.corner[axis] = node.lead[axis];
        const float inner = placed.inner.size[axis] =
            std::max(placed.size[axis] - node.lead[axis] - node.trail[axis], 0.0f);
        const float room = node.scrolls[axis] ? std::max(inner, node.content[axis]) : inner;
        placed.overflow[axis] = room - inner;
        if (node.runs_along(axis)) return line_up(node, axis, room);
        for (const std::size_t child : node.children) {
            const Widget& widget = *placed_[child].widget;
            float size = nodes_[child].wanted[axis];
            if (axis == 0 && widget.size.x <= 0.0f) size = std::min(size, room);  // so that its text wraps
            if (widget.stretch[axis] > 0.0f) size = std::max(widget.stretch[axis] * room + widget.size[axis], 0.0f);
            placed_[child].size[axis] = size;
            nodes_[child].position[axis] = widget.anchor[axis] * (room - size);
        }
    }

    void line_up(const Node& node, int axis, float room) {
        if (node.children.empty()) return;
        const auto gaps = static_cast<float>(node.children.size() - 1);
        float spare = room - gaps * node.stack->gap;
        float stretch = 0.0f;
        for (const std::size_t child : node.children) {
            const Widget& widget = *placed_[child].widget;
            placed_[child].size[axis] =
                widget.stretch[axis] > 0.0f ? std::max(widget.size[axis], 0.0f) : nodes_[child].wanted[axis];
            spare -= placed_[child].size[axis];
            stretch += widget.stretch[axis];
        }
        const float share = std::max(spare, 0.0f) / std::max(stretch, 1.0f);
        spare -= share * stretch;
        const Justify justify = node.stack->justify;
        const float gap =
            node.stack->gap + (justify == Justify::spread ? std::max(spare, 0.0f) / std::max(gaps, 1.0f) : 0.0f);
        float next = justify == Justify::center ? spare / 2 : justify == Justify::end ? spare : 0.0f;
        for (const std::size_t child : node.children) {
            placed_[child].size[axis] += share * placed_[child].widget->stretch[axis];
            nodes_[child].position[axis] = std::exchange(next, next + placed_[child].size[axis] + gap);
        }
    }

    void fit_canvas(PlacedWidget& placed) const {
        const UiCanvas& canvas = *scene_.get<UiCanvas>(placed.entity);
        const Vec2 scale = scale_of(canvas, picture_);
        const bool keeps_size = canvas.scaling == CanvasScaling::letterbox || canvas.scaling == CanvasScaling::crop;
        placed.size = keeps_size ? canvas.size : picture_ / scale;
        placed.picture_from_own = affine({scale.x, 0.0f, 0.0f, scale.y}, (picture_ - scale * placed.size) / 2.0f);
    }

    void place(PlacedWidget& placed, const Node& node) const {
        const Widget& widget = *placed.widget;
        placed.opacity = widget.opacity;
        placed.enabled = widget.enabled;
        placed.window.size = max(placed.size - bar_width * Vec2(node.scrolls.y, node.scrolls.x), 0.0f);
        if (const ScrollArea* area = scene_.get<ScrollArea>(placed.entity))
            placed.scrolled = clamp(area->offset, Vec2(0.0f), placed.overflow);
        if (placed.label) place_text(placed);
        if (!node.parent) return;

        const PlacedWidget& parent = *(placed.parent = &placed_[*node.parent]);
        placed.opacity *= parent.opacity;
        placed.enabled &= parent.enabled;
        placed.clipper = parent.widget->clips || scene_.get<ScrollArea>(parent.entity) ? &parent : parent.clipper;
        const Vec2 turn(std::cos(glm::radians(widget.rotation)), std::sin(glm::radians(widget.rotation)));
        const glm::mat2 axes(widget.scale.x * turn, widget.scale.y * Vec2(-turn.y, turn.x));
        const Vec2 pivot = widget.pivot * placed.size;
        const Vec2 corner = parent.inner.corner - parent.scrolled + node.position + widget.offset;
        placed.picture_from_own = parent.picture_from_own * affine(axes, corner + (pivot - axes * pivot));
    }

    void place_text(PlacedWidget& placed) const {
        const float em = placed.label->size;
        placed.text_corner = placed.inner.corner;
        placed.text_corner.y +=
            share_of(placed.label->vertical_align).value_or(0.5f) * (placed.inner.size.y - em * placed.text.size.y);
        if (!scene_.get<TextField>(placed.entity) || !placed.widget->state.focused) return;
        // A long line slides, to keep its caret in sight.
        const float caret = em * placed.text.caret_at(placed.widget->state.caret);
        placed.text_corner.x += std::clamp(caret, 0.0f, placed.inner.size.x) - caret;
    }

    const Scene& scene_;
    Vec2 picture_;
    UiLayout placed_;
    std::vector<Node> nodes_;  // one for each of those
};

}  // namespace

Area PlacedWidget::check_box() const {
    const float side = std::min(box_side * (label ? *label : plain_label).size, size.y);
    return {{widget->padding.x, (size.y - side) / 2}, Vec2(side)};
}

Area PlacedWidget::slider_travel() const {
    const float knob = std::min(inner.size.x, inner.size.y);
    return {inner.corner + Vec2(knob / 2, 0.0f), {inner.size.x - knob, knob}};
}

Area PlacedWidget::scroll_thumb(int axis) const {
    const float track = window.size[axis];
    Area thumb{window.size, Vec2(bar_width)};
    thumb.size[axis] = std::min(std::max(track * track / (track + overflow[axis]), 2.0f * bar_width), track);
    thumb.corner[axis] = (track - thumb.size[axis]) * scrolled[axis] / overflow[axis];
    return thumb;
}

UiLayout lay_out(const Scene& scene, Size picture) {
    return Layouter(scene, picture).run();
}

std::optional<float> share_of(TextAlign align) {
    if (align == TextAlign::automatic) return std::nullopt;
    return align == TextAlign::start ? 0.0f : align == TextAlign::center ? 0.5f : 1.0f;
}

Vec4 region_of(const Scene& scene, const UiImage& image) {
    return image.region == Vec4(0.0f) ? Vec4(0.0f, 0.0f, size_of(scene, image.texture)) : image.region;
}

std::optional<std::array<Vec2, 4>> corners_of(Scene& scene, Entity widget, Size size) {
    scene.update();
    const UiLayout layout = lay_out(scene, size);
    const auto placed = std::ranges::find(layout, widget, &PlacedWidget::entity);
    if (placed == layout.end()) return std::nullopt;
    std::array corners = Area{.size = placed->size}.corners();
    for (Vec2& corner : corners) corner = placed->to_picture(corner);
    return corners;
}

}  // namespace lambent
