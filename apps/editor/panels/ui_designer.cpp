#include "core/text.h"
#include "document/operations.h"
#include "document/placement.h"
#include "document/placing.h"
#include "panels/panes.h"
#include "scene/2d/layout.h"
#include "shell/menus.h"

namespace lambent::editor {
namespace {

// The scene's own picture, with handles on the widgets where the runtime's layout puts them.
class UiDesigner final : public Pane {
public:
    explicit UiDesigner(Editor& editor) : editor_(editor) {}

    std::string title() const override { return "UI Designer"; }

    void draw() override {
        constexpr Vec2 shapes[] = {{16, 9}, {4, 3}, {21, 9}, {1, 1}, {9, 16}};
        const UiLayout layout = lay_out(editor_.scene(), size_);
        const auto found = std::ranges::find(layout, editor_.selection().active, &PlacedWidget::entity);
        const PlacedWidget* active = found != layout.end() && found->parent ? &*found : nullptr;
        draw_toolbar(active);
        const Area whole = room();
        area_ = fit_into(whole.inset(em(0.4f)), shapes[shape_]);
        size_ = pixels_of(area_);
        editor_.view.want({size_});
        ImGui::InvisibleButton("picture", whole.size);
        canvas().AddRectFilled(whole.corner, whole.end(), colors::well);
        canvas().PushClipRect(whole.corner, whole.end());
        editor_.screen.paint(editor_.view.shown().picture, area_);

        const PlacedWidget* pointed = nullptr;
        for (const PlacedWidget& placed : layout) {
            if (!placed.parent) continue;
            outline(placed, editor_.selection().entities.contains(placed.entity) ? colors::selected
                                                                                 : colors::faded(colors::text, 45));
            if (ImGui::IsItemHovered() &&
                Area{Vec2(0.0f), placed.size}.contains(placed.from_picture(pixel_of(pointer()))))
                pointed = &placed;
        }
        if (pointed && pointed != active && !hold_) outline(*pointed, colors::accent);
        const std::optional<glm::ivec2> side = active ? draw_handles(*active) : std::nullopt;
        canvas().PopClipRect();
        if (ImGui::IsItemActivated()) take_hold(side ? active : pointed, side.value_or(glm::ivec2(0)));
        drag();
        if (!ImGui::IsItemActive()) hold_.reset();
    }

private:
    struct Hold {
        Entity entity;
        glm::ivec2 side;  // zero moves it
        Vec2 share;       // of its size, where it was pressed
        Vec2 last;
        bool has_moved = false;
    };

    Vec2 pixel_of(const Vec2& place) const {
        return (place - area_.corner) * (static_cast<float>(size_.height) / area_.size.y);
    }
    Vec2 place_of(const PlacedWidget& placed, const Vec2& own) const {
        return area_.corner + placed.to_picture(own) * (area_.size.y / static_cast<float>(size_.height));
    }

    void outline(const PlacedWidget& placed, ImU32 color) const {
        for (const Vec2& corner : Area{Vec2(0.0f), placed.size}.corners())
            canvas().PathLineTo(floor(place_of(placed, corner)) + 0.5f);
        canvas().PathStroke(color, 1.0f, ImDrawFlags_Closed);
    }

    // Gives the side or the corner that the pointer is on.
    std::optional<glm::ivec2> draw_handles(const PlacedWidget& placed) const {
        const Area& inner = placed.parent->inner;
        const Vec2 anchor = place_of(*placed.parent, inner.corner + placed.widget->anchor * inner.size);
        canvas().AddLine(anchor, place_of(placed, placed.widget->anchor * placed.size), colors::accent);
        canvas().AddCircleFilled(anchor, em(0.3f), colors::accent);
        std::optional<glm::ivec2> pointed;
        for (int index = 0; index < 9; ++index) {
            const glm::ivec2 side(index % 3 - 1, index / 3 - 1);
            if (side == glm::ivec2(0)) continue;
            const Area box{round(place_of(placed, 0.5f * Vec2(side + 1) * placed.size)) - em(0.17f),
                           Vec2(2.0f * em(0.17f))};
            if (box.inset(-em(0.17f)).contains(pointer())) pointed = side;
            canvas().AddRectFilled(box.corner, box.end(), pointed == side ? colors::text : colors::selected);
        }
        return pointed;
    }

    void take_hold(const PlacedWidget* placed, glm::ivec2 side) {
        if (!placed) return editor_.select({});
        editor_.select({placed->entity});
        hold_ = {placed->entity, side, placed->from_picture(pixel_of(pointer())) / max(placed->size, 1e-3f), pointer()};
    }

    void drag() {
        if (!hold_ || distance(pointer(), hold_->last) <= (hold_->has_moved ? 0.0f : 3.0f)) return;
        hold_->last = pointer();
        hold_->has_moved = true;
        const bool moves = hold_->side == glm::ivec2(0);
        editor_.edit(moves ? "Move the widget" : "Resize the widget",
                     [moves, hold = *hold_, size = size_, pixel = pixel_of(pointer())](Scene& scene) {
                         moves ? pin_widget(scene, hold.entity, size, hold.share, pixel)
                               : resize_widget(scene, hold.entity, size, hold.side, pixel);
                     });
    }

    void draw_toolbar(const PlacedWidget* active) {
        if (ImGui::Button("Add a Widget")) ImGui::OpenPopup("add");
        if (ImGui::BeginPopup("add")) {
            draw_create_menu(editor_, widget_group);
            ImGui::EndPopup();
        }
        ImGui::SameLine();
        ImGui::SetNextItemWidth(em(4));
        choose("shape", shape_, "16:9|4:3|21:9|1:1|9:16");
        tooltip("The shape of the window to try the layout in");
        if (!active) return;
        Vec2 anchor = active->widget->anchor;
        Vec2 stretch = active->widget->stretch;
        same_line_if_room(em(17));
        ImGui::AlignTextToFramePadding();
        say("Anchor", colors::faint);
        for (const int axis : {0, 1}) {
            constexpr const char* names[] = {"left|centre|right|stretch|custom", "top|middle|bottom|stretch|custom"};
            const float halves = 2.0f * anchor[axis];
            int index = stretch[axis] == 1.0f ? 3
                        : stretch[axis] == 0.0f && (halves == 0.0f || halves == 1.0f || halves == 2.0f)
                            ? static_cast<int>(halves)
                            : 4;
            ImGui::SameLine();
            ImGui::SetNextItemWidth(em(5));
            const bool is_chosen = choose(names[axis], index, names[axis]) && index < 4;
            tooltip("What it keeps to when its parent changes size. It stays where it is now.");
            if (!is_chosen) continue;
            anchor[axis] = index == 3 ? 0.5f : 0.5f * static_cast<float>(index);
            stretch[axis] = index == 3 ? 1.0f : 0.0f;
            editor_.edit("Anchor the widget", [=, entity = active->entity, size = size_](Scene& scene) {
                anchor_widget(scene, entity, size, anchor, stretch);
            });
        }
    }

    Editor& editor_;
    int shape_ = 0;
    Area area_{Vec2(0.0f), Vec2(1.0f)};
    Size size_{1, 1};
    std::optional<Hold> hold_;
};

}  // namespace

std::unique_ptr<Pane> ui_designer_pane(Editor& editor) {
    return std::make_unique<UiDesigner>(editor);
}

}  // namespace lambent::editor
