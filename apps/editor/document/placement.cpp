#include "document/placement.h"

#include <utility>
#include "core/text.h"
#include "scene/2d/layout.h"

namespace lambent::editor {
namespace {

class Placed {
public:
    Placed(Scene& scene, Entity entity, Size picture) {
        scene.update();
        layout_ = lay_out(scene, picture);
        const auto found = std::ranges::find(layout_, entity, &PlacedWidget::entity);
        if (found == layout_.end() || !found->parent) fail("\"{}\" is not a visible widget", scene.name(entity));
        widget_ = &*found;
    }

    const PlacedWidget* operator->() const { return widget_; }

private:
    UiLayout layout_;
    const PlacedWidget* widget_ = nullptr;
};

// Of a widget that is that large now.
void set_size(Widget& widget, int axis, float now, float wanted) {
    widget.size[axis] = std::round(widget.stretch[axis] > 0.0f ? widget.size[axis] + wanted - now : wanted);
}

}  // namespace

void pin_widget(Scene& scene, Entity entity, Size picture, const Vec2& share, const Vec2& pixel) {
    const Placed placed(scene, entity, picture);
    const Vec2 shift =
        placed->parent->from_picture(pixel) - placed->parent->from_picture(placed->to_picture(share * placed->size));
    Vec2& offset = scene.edit<Widget>(entity).offset;
    offset = round(2.0f * (offset + shift)) / 2.0f + 0.0f;  // the sum turns -0 into 0
}

void resize_widget(Scene& scene, Entity entity, Size picture, glm::ivec2 side, const Vec2& pixel) {
    const Placed placed(scene, entity, picture);
    const Vec2 kept(side.x < 0, side.y < 0);
    const Vec2 place = placed->to_picture(kept * placed->size);
    const Vec2 wanted = max(Vec2(side) * (placed->from_picture(pixel) - kept * placed->size), 1.0f);
    for (const int axis : {0, 1}) {
        if (side[axis] != 0) set_size(scene.edit<Widget>(entity), axis, placed->size[axis], wanted[axis]);
    }
    pin_widget(scene, entity, picture, kept, place);
}

void anchor_widget(Scene& scene, Entity entity, Size picture, const Vec2& anchor, const Vec2& stretch) {
    const Placed before(scene, entity, picture);
    Widget& widget = scene.edit<Widget>(entity);
    widget.anchor = anchor;
    const Vec2 old_stretch = std::exchange(widget.stretch, stretch);
    const Placed after(scene, entity, picture);
    for (const int axis : {0, 1}) {
        if (stretch[axis] != old_stretch[axis])
            set_size(scene.edit<Widget>(entity), axis, after->size[axis], before->size[axis]);
    }
    pin_widget(scene, entity, picture, Vec2(0.0f), before->to_picture(Vec2(0.0f)));
}

}  // namespace lambent::editor
