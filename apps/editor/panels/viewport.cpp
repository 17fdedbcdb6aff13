#include "core/clock.h"
#include "document/operations.h"
#include "panels/panes.h"
#include "scene/tables.h"
#include "viewport/drops.h"
#include "viewport/eye.h"
#include "viewport/gizmos.h"
#include "viewport/handles.h"
#include "widgets/numbers.h"

namespace lambent::editor {
namespace {

class Viewport final : public Pane {
public:
    explicit Viewport(Editor& editor) : editor_(editor) {}

    std::string title() const override { return "Viewport"; }

    void draw() override {
        draw_toolbar();
        const Area area = room();
        size_ = pixels_of(area);
        ImGui::InvisibleButton("picture", area.size, ImGuiButtonFlags_MouseButtonMask_);
        if (ImGui::IsItemActivated()) ImGui::SetWindowFocus();
        canvas().PushClipRect(area.corner, area.end());
        editor_.screen.paint(editor_.view.shown().picture, area);
        editor_.is_playing() ? play(area) : edit(area);
        if (const std::string& fault = editor_.view.shown().fault; !fault.empty()) {
            canvas().AddRectFilled(area.corner, area.end(), colors::faded(colors::gap, 200));
            canvas().AddText(nullptr, 0.0f, area.corner + em(), colors::error, fault.c_str(), nullptr,
                             area.size.x - em(2));
        }
        canvas().PopClipRect();
        was_playing_ = editor_.is_playing();
    }

private:
    void draw_toolbar() {
        constexpr const char* tools[][2] = {{"Move", "W"}, {"Rotate", "E"}, {"Scale", "R"}};
        for (int index = 0; const auto& [name, key] : tools) {
            const auto tool = static_cast<Handles::Tool>(index++);
            if (toggle(name, handles_.tool == tool, text("{} ({})", name, key))) handles_.tool = tool;
            ImGui::SameLine(0.0f, index == 3 ? em(0.7f) : 2.0f);
        }
        handles_.is_local ^= toggle("Local", handles_.is_local, "Along the entity's own axes");
        ImGui::SameLine(0.0f, 2.0f);
        handles_.snaps ^= toggle("Snap", handles_.snaps, "By the step beside this. Holding Ctrl does the opposite.");
        ImGui::SameLine(0.0f, 2.0f);
        ImGui::SetNextItemWidth(em(2.8f));
        const int tool = std::to_underlying(handles_.tool);
        edit_number(handles_.steps[tool], {{.unit = tool == 1 ? "degrees" : "", .min = 0.001}});

        same_line_if_room(em(7));
        ImGui::SetNextItemWidth(em(7));
        eye_.draw_menu(size_);
        same_line_if_room(em(8));
        ImGui::SetNextItemWidth(em(8));
        int mode = std::to_underlying(mode_.value_or(editor_.scene().settings.view));
        if (choose("mode", mode, find_field(Codec<Settings>::fields(), "view").info.choices))
            mode_ = static_cast<ViewMode>(mode);
        tooltip("View modes and debug views. They are not saved with the scene.");
        same_line_if_room(em(3.5f));
        shows_guides_ ^= toggle("Guides", shows_guides_, "The grid, icons, outlines and handles (G)");
    }

    void take_keys() {
        const ImGuiIO& io = ImGui::GetIO();
        if (io.WantTextInput || editor_.dialogs.is_open() || ImGui::IsAnyMouseDown()) return;
        if (ImGui::IsKeyChordPressed(ImGuiKey_W)) handles_.tool = Handles::Tool::move;
        if (ImGui::IsKeyChordPressed(ImGuiKey_E)) handles_.tool = Handles::Tool::rotate;
        if (ImGui::IsKeyChordPressed(ImGuiKey_R)) handles_.tool = Handles::Tool::scale;
        if (ImGui::IsKeyChordPressed(ImGuiKey_F)) eye_.frame_selection(size_);
        if (ImGui::IsKeyChordPressed(ImGuiKey_C)) eye_.toggle_camera();
        if (ImGui::IsKeyChordPressed(ImGuiKey_G)) shows_guides_ ^= true;
    }

    void edit(const Area& area) {
        const Scene& scene = editor_.scene();
        const bool is_pointed = ImGui::IsItemHovered();
        const bool is_pressed = ImGui::IsItemActivated();
        const bool is_released = ImGui::IsItemDeactivated();
        const std::optional<fs::path> dropped = dropped_file(droppable);
        // What is laid over the picture keeps to the view that it shows, which may be behind the eye's.
        const Sight sight(editor_.view.shown().viewpoint, area, scene.bounds());
        const bool has_guides = shows_guides_ && editor_.view.shown().picture;
        const Entity billboard = has_guides ? draw_gizmos(scene, editor_.selection(), sight) : Entity();
        const bool is_on_handle = has_guides && handles_.draw(editor_, sight);
        if (has_guides && scene.size() == 0)
            paint_text({area.corner, {area.size.x, em(3)}},
                       "Drag a model here from Content, or press Shift+A to create something.", colors::well, 0.5f);

        if (is_pressed) {
            button_ = GImGui->ActiveIdMouseButton;
            if (button_ == ImGuiMouseButton_Left && is_on_handle) handles_.take_hold(editor_);
        }
        handles_.drag(editor_, sight);
        const bool is_dragged =
            button_ && (button_ != ImGuiMouseButton_Left || ImGui::GetIO().MouseDragMaxDistanceSqr[0] > 16.0f ||
                        distance(pointer(), Vec2(ImGui::GetIO().MouseClickedPos[0])) > 4.0f);
        eye_.steer(is_dragged && !handles_.is_held() ? button_ : std::nullopt, is_pointed, size_);
        if (is_released && !is_dragged && !handles_.is_held()) click(sight, billboard);
        if (is_released) {
            button_.reset();
            handles_.let_go();
        }

        if (dropped) drop_file(editor_, sight, pointer(), *dropped);
        for (const InputEvent& event : editor_.events) {
            if (event.kind == InputEvent::Kind::drop)
                drop_file(editor_, sight, area.contains(pointer()) ? pointer() : area.corner + 0.5f * area.size,
                          full_path(event.name));
        }
        take_keys();
        editor_.viewpoint = eye_.viewpoint();
        if (!editor_.animates) animated_since_ms_ = now_ms();
        if (editor_.animates) editor_.wake_in(16.0);
        editor_.view.want({.size = size_,
                           .viewpoint = eye_.viewpoint(),
                           .mode = mode_,
                           .time = editor_.animates ? 0.001 * (now_ms() - animated_since_ms_) : 0.0},
                          shows_guides_ ? Guides{eye_.viewpoint().has_value(), outlined()} : Guides());
    }

    // A model or a prefab is taken whole at the first click, and by its part at the next.
    void click(const Sight& sight, Entity billboard) {
        const auto take = [&editor = editor_,
                           adds = ImGui::GetIO().KeyCtrl || ImGui::GetIO().KeyShift](const Pick& pick) {
            if (!pick.entity) return adds ? void() : editor.select({});
            const Scene& scene = editor.scene();
            const Entity active = editor.selection().active;
            const Entity whole = whole_of(scene, pick.entity);
            const bool is_within = active && !adds && whole_of(scene, active) == whole;
            const Entity entity = !is_within && scene.get<Mesh>(pick.entity) ? whole : pick.entity;
            adds ? editor.toggle_selected(entity) : editor.select({entity});
            editor.select_slot(pick.entity, pick.slot);
        };
        billboard ? take({billboard}) : pick_at(editor_, sight, pointer(), take);
    }

    std::shared_ptr<const std::set<Entity>> outlined() {
        const Selection& selection = editor_.selection();
        const std::pair revision(selection.revision, editor_.journal().revision());
        if (std::exchange(outlined_revision_, revision) == revision) return outlined_;
        const Scene& scene = editor_.scene();
        std::set<Entity> meshes;
        for (const Entity entity : with_descendants(scene, {std::from_range, selection.entities})) {
            if (scene.get<Mesh>(entity)) meshes.insert(entity);
        }
        if (!outlined_ || *outlined_ != meshes)
            outlined_ = meshes.empty() ? nullptr : std::make_shared<const std::set<Entity>>(std::move(meshes));
        return outlined_;
    }

    // The game has the keys while the viewport has the focus, and the pointer while that is over it.
    void gather_input(const Area& area) {
        using Kind = InputEvent::Kind;
        const bool is_pointed = ImGui::IsItemHovered() || editor_.locks_cursor;
        editor_.has_keys_taken = is_pane_focused();
        for (InputEvent event : editor_.events) {
            const bool is_of_mouse = event.kind == Kind::wheel || event.name.starts_with("mouse_");
            if (event.kind == Kind::move && editor_.scene().settings.window.locks_cursor && !is_pointed) continue;
            if (event.kind == Kind::move) event.value -= area.corner * Vec2(ImGui::GetIO().DisplayFramebufferScale);
            if (event.kind == Kind::press && (event.name == "escape" || (is_of_mouse && is_pointed)))
                has_escaped_ = !is_of_mouse;
            if (event.kind == Kind::move || event.kind == Kind::release ||
                (is_of_mouse ? is_pointed : is_pane_focused()))
                input_.push_back(std::move(event));
        }
        editor_.locks_cursor =
            editor_.scene().settings.window.locks_cursor && !has_escaped_ && is_pane_focused() && !editor_.is_paused;
    }

    // As in the player, there is a step for each picture.
    void play(const Area& area) {
        constexpr double frame_ms = 1000.0 / 60.0;
        if (!was_playing_) {
            ImGui::SetWindowFocus();
            input_.clear();
            has_escaped_ = false;
            stepped_ms_ = now_ms() - frame_ms;
        }
        gather_input(area);
        editor_.view.want({.size = size_, .mode = mode_, .plays = true});
        if (editor_.view.is_busy()) return;
        if (editor_.is_paused) {
            stepped_ms_ = now_ms();
            std::erase_if(input_, [](const InputEvent& event) { return event.kind == InputEvent::Kind::look; });
        }
        if (editor_.is_paused && !std::exchange(editor_.wants_step, false)) return;
        const double elapsed = editor_.is_paused ? frame_ms : now_ms() - stepped_ms_;
        if (elapsed < frame_ms) return editor_.wake_in(frame_ms - elapsed);
        stepped_ms_ += elapsed;
        editor_.later(
            [this, elapsed] { editor_.step_game(std::min(0.001 * elapsed, 0.25), std::exchange(input_, {}), size_); });
    }

    Editor& editor_;
    Eye eye_{editor_};
    Handles handles_;
    Size size_{1, 1};
    std::optional<ViewMode> mode_;
    bool shows_guides_ = true;
    std::optional<ImGuiMouseButton> button_;  // that went down in the picture
    std::shared_ptr<const std::set<Entity>> outlined_;
    std::pair<std::uint64_t, std::uint64_t> outlined_revision_;

    double animated_since_ms_ = now_ms();
    bool was_playing_ = false;
    bool has_escaped_ = false;
    std::vector<InputEvent> input_;  // for the game's next step
    double stepped_ms_ = 0.0;
};

}  // namespace

std::unique_ptr<Pane> viewport_pane(Editor& editor) {
    return std::make_unique<Viewport>(editor);
}

}  // namespace lambent::editor
