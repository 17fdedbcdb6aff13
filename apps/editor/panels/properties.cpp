#include "document/operations.h"
#include "panels/panes.h"
#include "scene/2d/content.h"
#include "scene/parameters.h"
#include "widgets/form.h"
#include "widgets/material_form.h"

namespace lambent::editor {
namespace {

// Shows the active entity, and changes all that are selected.
class Properties final : public Pane {
public:
    explicit Properties(Editor& editor) : editor_(editor) {}

    std::string title() const override { return "Properties"; }

    void draw() override {
        const Entity active = editor_.selection().active;
        if (!active)
            return remark(
                "Select something in the viewport or in Structure. The sky, shadows and effects are under Scene.");
        draw_name(active);
        for (const ComponentType& type : component_types()) {
            if (const void* component = type.get(editor_.scene(), active)) draw_component(active, type, component);
        }
        draw_overrides(active);
        ImGui::Spacing();
        draw_additions(active);
    }

private:
    void draw_name(Entity active) {
        caption("Name");
        if (std::exchange(editor_.wants_to_rename, false)) ImGui::SetKeyboardFocusHere();
        if (const auto name = text_box(text("##name{}", active.id).c_str(), editor_.scene().name(active)))
            editor_.edit("Rename", [=](Scene& scene) { rename_entity(scene, active, *name); });
        if (const std::size_t count = editor_.selection().entities.size(); count > 1)
            remark(text("A change goes to all {} that are selected.", count));
    }

    void draw_overrides(Entity active) {
        if (editor_.is_playing()) return;
        // Finding them copies the prefab, so it waits for a drag to end.
        const std::pair state(active, editor_.journal().revision());
        if (state != listed_ && (!ImGui::IsAnyMouseDown() || active != listed_.first)) {
            listed_ = state;
            overrides_ = overrides_of(editor_.scene(), active);
        }
        if (overrides_.empty() || !section("Overrides", true)) return;
        for_visible_rows(overrides_.size(), [&](std::size_t row) {
            const Override change = overrides_[row];
            if (toggle("Revert", false, "To what the prefab has"))
                editor_.edit("Revert", [=](Scene& scene) { revert(scene, change); });
            ImGui::SameLine();
            if (toggle("Apply", false, "To the prefab, and so to every copy"))
                editor_.later([=, this] { editor_.document.apply_override(change); });
            ImGui::SameLine();
            say(change.caption());
        });
    }

    Form form_for(Entity entity, const ComponentType& type) const {
        const Scene& scene = editor_.scene();
        Form form{.editor = editor_, .plain_file = type.name == "script" ? FileKind::script : FileKind::sound};
        form.is_in_pixels = &type >= &component_type("atlas") && &type < &component_type("body");
        for (std::size_t slot = 0; type.name == "mesh" && slot < scene.get<Mesh>(entity)->parts.size(); ++slot) {
            if (const Asset<Shader>& shader = shader_in_slot(scene, entity, slot, scene.settings.shaders))
                form.shaders.push_back(shader);
        }
        if (const auto* instance = scene.get<ModelInstance>(entity)) form.model = instance->model;
        if (type.name == "widget" && scene.settings.shaders.ui) form.shaders = {scene.settings.shaders.ui};
        return form;
    }

    void change_selection(const ComponentType& type, const Amendment& change) {
        editor_.edit(text("Edit {}", type.name), [=, &type, selected = editor_.selection().entities,
                                                  project = editor_.document.project()](Scene& scene) {
            References references{scene, project, project};
            for (const Entity entity : selected) {
                if (scene.contains(entity) && type.get(scene, entity)) change(type.edit(scene, entity), references);
            }
        });
    }

    void draw_component(Entity entity, const ComponentType& type, const void* component) {
        const Scene& scene = editor_.scene();
        // A widget is placed by its own fields, and a mesh is made by a shape or a model.
        if (type.name == "transform" && canvas_of(scene, entity)) return;
        const bool stays = type.name == "transform" || type.name == "mesh";
        bool is_kept = true;
        ImGui::PushID(&type);
        if (section(caption_of(type.name), type.name != "mesh", stays ? nullptr : &is_kept)) {
            const Setter set = [this, &type](const Amendment& change) { change_selection(type, change); };
            type.name == "material" ? draw_material(editor_, *scene.get<Material>(entity), set, true)
                                    : form_for(entity, type).draw(type.fields, component, type.defaults, set);
        }
        ImGui::PopID();
        if (is_kept) return;
        editor_.edit(text("Remove {}", type.name), [&type, selected = editor_.selection().entities](Scene& edited) {
            for (const Entity each : selected) remove_component(edited, each, type);
        });
    }

    void draw_additions(Entity active) {
        ImGui::SetNextItemWidth(room().size.x);
        if (!begin_choices("add", "Add a component")) return;
        if (ImGui::IsWindowAppearing()) {
            search_.clear();
            ImGui::SetKeyboardFocusHere();
        }
        ImGui::SetNextItemWidth(room().size.x);
        search_box(search_);
        bool is_entered = !search_.empty() && ImGui::IsKeyPressed(ImGuiKey_Enter);
        for (const ComponentType& type : component_types()) {
            const std::string name = caption_of(type.name);
            if (type.get(editor_.scene(), active) || type.name == "mesh" || !matches(name, search_)) continue;
            if (!choice(name) && !std::exchange(is_entered, false)) continue;
            ImGui::CloseCurrentPopup();
            editor_.edit(text("Add {}", type.name), [&type, selected = editor_.selection().entities](Scene& scene) {
                for (const Entity each : selected) add_component(scene, each, type);
            });
        }
        ImGui::EndCombo();
    }

    Editor& editor_;
    std::string search_;
    std::vector<Override> overrides_;
    std::pair<Entity, std::uint64_t> listed_;  // whose those are, and at which revision
};

}  // namespace

std::unique_ptr<Pane> properties_pane(Editor& editor) {
    return std::make_unique<Properties>(editor);
}

}  // namespace lambent::editor
