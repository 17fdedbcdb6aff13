#include <algorithm>
#include <ranges>
#include "core/text.h"
#include "document/operations.h"
#include "panels/panes.h"
#include "shell/menus.h"
#include "viewport/drops.h"
#include "widgets/icons.h"

namespace lambent::editor {
namespace {

// The tree is kept as a list of its rows, and only those in view are drawn.
class Structure final : public Pane {
public:
    explicit Structure(Editor& editor) : editor_(editor) {}

    std::string title() const override { return "Structure"; }

    void draw() override {
        if (ImGui::Button("Create")) ImGui::OpenPopup("create");
        if (ImGui::BeginPopup("create")) {
            draw_create_menu(editor_);
            ImGui::EndPopup();
        }
        ImGui::SameLine();
        ImGui::SetNextItemWidth(room().size.x);
        is_stale_ |= search_box(search_);

        ImGui::BeginChild("rows");
        follow_selection();
        take_keys();
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
        for_visible_rows(rows_.size(), [&](std::size_t row) { draw_row(row); });
        ImGui::PopStyleVar();
        if (rows_.empty()) remark(search_.empty() ? "The scene is empty." : "Nothing has that name.");
        // Below the rows is the top of the tree.
        if (ImGui::InvisibleButton("rest", max(room().size, em(1.5f)))) editor_.select({});
        if (const Entity dropped = dropped_entity()) move(dropped, {}, {});
        if (const auto file = dropped_file(droppable)) drop_file(editor_, {}, *file);
        if (ImGui::IsItemHovered() && ImGui::IsMouseReleased(ImGuiMouseButton_Right)) wants_menu_ = true;
        if (std::exchange(wants_menu_, false)) ImGui::OpenPopup("selection");
        if (ImGui::BeginPopup("selection")) {
            draw_selection_menu(editor_);
            ImGui::EndPopup();
        }
        ImGui::EndChild();
    }

private:
    struct Row {
        Entity entity;
        int depth = 0;
    };

    static float row_height() { return em(1.25f); }

    // A search lists its matches, however deep they lie.
    void list_rows() {
        const Scene& scene = editor_.scene();
        const std::uint64_t revision = editor_.journal().revision();
        if (!std::exchange(is_stale_, false) && revision_ == revision) return;
        revision_ = revision;
        rows_.clear();
        for (std::vector<Row> open{{{}, -1}}; !open.empty();) {
            const Row row = open.back();
            open.pop_back();
            if (row.entity && (search_.empty() || matches(label_of(scene, row.entity), search_))) rows_.push_back(row);
            if (row.entity && search_.empty() && !opened_.contains(row.entity)) continue;
            for (const Entity child : std::views::reverse(scene.children(row.entity)))
                open.push_back({child, search_.empty() ? row.depth + 1 : 0});
        }
    }

    std::size_t row_of(Entity entity) const { return std::ranges::find(rows_, entity, &Row::entity) - rows_.begin(); }

    // What is selected elsewhere comes into view.
    void follow_selection() {
        const Entity active = editor_.selection().active;
        const bool is_new = std::exchange(followed_, active) != active && active;
        for (Entity above = is_new ? editor_.scene().parent(active) : Entity(); above;
             above = editor_.scene().parent(above))
            is_stale_ |= opened_.insert(above).second;
        list_rows();
        if (!is_new || row_of(active) == rows_.size()) return;
        const float top = row_height() * static_cast<float>(row_of(active));
        ImGui::SetScrollY(std::max(std::min(ImGui::GetScrollY(), top), top + row_height() - ImGui::GetWindowHeight()));
    }

    void set_open(Entity entity, bool is_open) {
        is_open ? void(opened_.insert(entity)) : void(opened_.erase(entity));
        is_stale_ = true;
    }

    void take_keys() {
        if (!ImGui::IsWindowFocused() || rows_.empty() || ImGui::GetIO().KeyAlt) return;
        const Entity active = editor_.selection().active;
        if (ImGui::IsKeyPressed(ImGuiKey_RightArrow) || ImGui::IsKeyPressed(ImGuiKey_LeftArrow))
            set_open(active, ImGui::IsKeyPressed(ImGuiKey_RightArrow));
        const bool goes_down = ImGui::IsKeyPressed(ImGuiKey_DownArrow);
        if (!goes_down && !ImGui::IsKeyPressed(ImGuiKey_UpArrow)) return;
        const std::size_t row = row_of(active);
        click(row == rows_.size() ? 0 : goes_down ? std::min(row + 1, rows_.size() - 1) : std::max(row, 1uz) - 1);
    }

    void click(std::size_t row) {
        const ImGuiIO& io = ImGui::GetIO();
        const std::size_t first = row_of(anchor_);
        if (io.KeyShift && first < rows_.size() && editor_.selection().entities.contains(anchor_)) {
            std::vector<Entity> range;
            for (std::size_t i = std::min(first, row); i <= std::max(first, row); ++i) range.push_back(rows_[i].entity);
            if (row < first) std::ranges::reverse(range);
            return editor_.select(range);
        }
        anchor_ = rows_[row].entity;
        io.KeyCtrl ? editor_.toggle_selected(anchor_) : editor_.select({anchor_});
    }

    // One of the selection brings the rest with it.
    void move(Entity dragged, Entity parent, Entity before) {
        const std::set<Entity>& selected = editor_.selection().entities;
        editor_.edit("Move in the tree", [=, moved = selected.contains(dragged) ? selected : std::set{dragged}](
                                             Scene& scene) { move_entities(scene, moved, parent, before); });
        set_open(parent, true);
    }

    // Its upper and lower quarters put what is dropped beside it, and its middle into it.
    void take_drop(Entity entity, const Area& area) {
        if (const auto file = dropped_file(droppable)) drop_file(editor_, entity, *file);
        const float height = (pointer().y - area.corner.y) / area.size.y;
        const int side = height < 0.25f ? -1 : height > 0.75f ? 1 : 0;
        const Entity dropped = dropped_entity(side == 0 ? 0 : ImGuiDragDropFlags_AcceptNoDrawDefaultRect);
        const ImGuiPayload* carried = ImGui::GetDragDropPayload();
        if (side != 0 && carried && carried->IsDataType("entity") && area.contains(pointer()))
            canvas().AddLineH(area.corner.x, area.end().x, side < 0 ? area.corner.y : area.end().y - 1.0f,
                              colors::accent, 2.0f);
        if (!dropped) return;
        const Scene& scene = editor_.scene();
        if (side == 0) return move(dropped, entity, {});
        const std::span<const Entity> siblings = scene.children(scene.parent(entity));
        const auto before = std::ranges::find(siblings, entity) + (side > 0 ? 1 : 0);
        move(dropped, scene.parent(entity), before == siblings.end() ? Entity() : *before);
    }

    void draw_row(std::size_t row) {
        const Scene& scene = editor_.scene();
        const Entity entity = rows_[row].entity;
        const float side = row_height();
        const Area area{room().corner, {room().size.x, side}};
        const Area arrow{area.corner + Vec2(em(0.75f) * static_cast<float>(rows_[row].depth), 0), {em(0.9f), side}};
        const Area eye{{area.end().x - side, area.corner.y}, Vec2(side)};
        const bool is_selected = editor_.selection().entities.contains(entity);
        const bool has_children = search_.empty() && !scene.children(entity).empty();
        const Visibility* visibility = scene.get<Visibility>(entity);
        const bool is_hidden = visibility && !visibility->visible;

        if (ImGui::Selectable("", is_selected, 0, area.size)) {
            if (has_children && arrow.contains(pointer())) {
                set_open(entity, !opened_.contains(entity));
            } else if (eye.contains(pointer())) {
                editor_.edit(is_hidden ? "Show" : "Hide", [=](Scene& edited) {
                    is_hidden ? edited.remove<Visibility>(entity) : edited.set(entity, Visibility{false});
                });
            } else {
                click(row);
            }
        }
        const bool is_pointed = ImGui::IsItemHovered();
        if (is_pointed && ImGui::IsMouseReleased(ImGuiMouseButton_Right)) {
            if (!is_selected) editor_.select({entity});
            wants_menu_ = true;
        }
        if (ImGui::BeginDragDropSource(ImGuiDragDropFlags_SourceNoHoldToOpenOthers)) {
            carry(entity);
            say(label_of(scene, entity));
            ImGui::EndDragDropSource();
        }
        take_drop(entity, area);

        const bool is_linked = scene.get<Prefab>(whole_of(scene, entity));
        const ImU32 color = !scene.is_visible(entity) ? colors::faded(colors::faint, 160)
                            : is_linked               ? colors::accent
                                                      : colors::text;
        if (has_children)
            ImGui::RenderArrow(&canvas(), arrow.corner + Vec2(-1, em(0.3f)), colors::faint,
                               opened_.contains(entity) ? ImGuiDir_Down : ImGuiDir_Right, 0.65f);
        paint_icon(icon_of(scene, entity), {arrow.end().x + em(0.4f), area.corner.y + 0.5f * side}, em(0.35f),
                   colors::faint);
        const float left = arrow.end().x + em(1.1f);
        const bool shows_eye = is_pointed || is_hidden;
        paint_text({{left, area.corner.y}, {(shows_eye ? eye.corner.x : area.end().x) - left, side}},
                   label_of(scene, entity), color);
        if (shows_eye) paint_icon(Icon::eye, eye.corner + 0.5f * side, em(0.4f), color);
    }

    Editor& editor_;
    std::string search_;
    std::set<Entity> opened_;
    std::vector<Row> rows_;
    std::uint64_t revision_ = 0;
    bool is_stale_ = true;
    Entity anchor_;  // of a range
    Entity followed_;
    bool wants_menu_ = false;
};

}  // namespace

std::unique_ptr<Pane> structure_pane(Editor& editor) {
    return std::make_unique<Structure>(editor);
}

}  // namespace lambent::editor
