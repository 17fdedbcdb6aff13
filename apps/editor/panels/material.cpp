#include "document/operations.h"
#include "panels/panes.h"
#include "scene/material_file.h"
#include "scene/parameters.h"
#include "shell/menus.h"
#include "widgets/material_form.h"
#include "work/thumbnails.h"

namespace lambent::editor {
namespace {

// Edits a .wmat, or the material in a slot of the selection.
class MaterialEditor final : public Pane {
public:
    explicit MaterialEditor(Editor& editor) : editor_(editor), photographer_(editor.mailbox, editor.renderer_options) {}

    std::string title() const override { return "Material"; }

    void draw() override {
        if (!editor_.material_file.empty()) return draw_file(editor_.material_file);
        const Entity active = editor_.selection().active;
        const Scene& scene = editor_.scene();
        list_slots(active);
        if (slots_.empty() && !(active && scene.get<Material>(active)))
            return remark("Select something that has a material, or double-click a material in Content.");
        const auto clicked = std::ranges::find(slots_, Slot{editor_.selection().mesh, editor_.selection().slot});
        const Slot slot = slots_.empty() ? Slot() : clicked == slots_.end() ? slots_.front() : *clicked;
        const Entity owner = slot.mesh ? material_in_slot(scene, slot.mesh, slot.index) : active;
        const Material material = owner ? *scene.get<Material>(owner) : Material();

        draw_preview(material);
        ImGui::BeginChild("slots", {0, last_item().size.y});
        if (slots_.empty()) remark(label_of(scene, owner));
        for_visible_rows(slots_.size(), [&](std::size_t row) { draw_slot(slots_[row], slots_[row] == slot); });
        ImGui::EndChild();
        if (slot.mesh) draw_filling(slot, owner);
        draw_fields(material, true, [&editor = editor_, slot, owner](const Amendment& change) {
            editor.edit("Edit material", [=, &editor](Scene& edited) {
                References references{edited, editor.document.project(), editor.document.project()};
                change(&edited.edit<Material>(owner ? owner : own_material(edited, slot.mesh, slot.index)), references);
            });
        });
    }

private:
    struct Slot {
        Entity mesh;
        std::size_t index = 0;

        bool operator==(const Slot&) const = default;
    };

    // Of the entity, and of all below it.
    void list_slots(Entity entity) {
        const std::pair revision(entity, editor_.journal().revision());
        if (std::exchange(listed_, revision) == revision) return;
        slots_.clear();
        const Scene& scene = editor_.scene();
        for (const Entity each : entity ? with_descendants(scene, {entity}) : std::vector<Entity>()) {
            for (std::size_t index = 0; scene.get<Mesh>(each) && index < scene.get<Mesh>(each)->parts.size(); ++index)
                slots_.push_back({each, index});
        }
    }

    void fill(const Slot& slot, const fs::path& file) {
        editor_.edit("Fill a slot", [=, project = editor_.document.project()](Scene& scene) {
            fill_slot(scene, slot.mesh, slot.index, file.empty() ? Entity() : material_from(scene, file, project));
        });
    }

    std::string name_of(Entity owner, const Slot& slot) const {
        return owner == slot.mesh ? "its own" : owner ? label_of(editor_.scene(), owner) : "default";
    }

    void draw_slot(const Slot& slot, bool is_chosen) {
        const Scene& scene = editor_.scene();
        const std::string number = scene.get<Mesh>(slot.mesh)->parts.size() > 1 ? text(" {}", slot.index) : "";
        if (choice(text("{}{}: {}", label_of(scene, slot.mesh), number,
                        name_of(material_in_slot(scene, slot.mesh, slot.index), slot)),
                   is_chosen))
            editor_.select_slot(slot.mesh, slot.index);
        if (const auto file = dropped_file(std::array{FileKind::material, FileKind::shader})) fill(slot, *file);
    }

    void draw_filling(const Slot& slot, Entity owner) {
        const auto list_materials = [&] {
            ImGui::SeparatorText("In the scene");
            const std::vector<Entity> others = editor_.scene().all<Material>();
            for_visible_rows(others.size(), [&](std::size_t row) {
                if (choice(label_of(editor_.scene(), others[row]), others[row] == owner))
                    editor_.edit("Fill a slot", [slot, other = others[row]](Scene& scene) {
                        fill_slot(scene, slot.mesh, slot.index, other);
                    });
            });
        };
        ImGui::PushID("slot");
        caption("In this slot", "A material file, or an entity that has a material");
        file_control(
            editor_, {}, FileKind::material, [this, slot](const fs::path& file) { fill(slot, file); }, list_materials,
            name_of(owner, slot));
        ImGui::PopID();
    }

    void draw_file(const fs::path& file) {
        Document& document = editor_.document;
        const Asset<Material> material = document.sources().material(file);
        if (is_pane_focused()) editor_.focused_file = file;
        draw_preview(*material);
        ImGui::BeginGroup();
        remark(file.filename().string() + (std::ranges::contains(document.modified_files(), file) ? "*" : ""));
        if (ImGui::Button("Save")) editor_.later([this, file] { save(editor_, file); });
        if (ImGui::Button("Reload From Disk")) editor_.later([&document, file] { document.reload(file); });
        if (ImGui::Button("Back to the Selection")) editor_.later([this] { editor_.material_file.clear(); });
        ImGui::EndGroup();
        draw_fields(*material, false, [&editor = editor_, &document, file](const Amendment& change) {
            editor.later([=, &document] {
                Material changed = *document.sources().material(file);
                References references{document.scene(), document.project(), document.project()};
                change(&changed, references);
                Comments comments;
                comments.read(document.sources().open(file).text, Scene());
                document.write("Edit " + file.filename().string(), file,
                               comments.added_to(text_of(changed, file.parent_path()), Scene()));
                document.compile(file);
            });
        });
    }

    void draw_fields(const Material& material, bool is_in_scene, const Setter& set) {
        ImGui::Separator();
        ImGui::BeginChild("fields");
        draw_material(editor_, material, set, is_in_scene);
        if (is_in_scene && ImGui::Button("Save as a Material File…", {room().size.x, 0})) {
            const auto take = [&editor = editor_, material, set](const fs::path& file) {
                save_material(material, file);
                editor.document.compile(file);
                set([saved = editor.document.sources().material(file)](void* target, References&) {
                    Material& own = *static_cast<Material*>(target) = *saved;
                    own.file = saved;
                });
            };
            editor_.dialogs.ask(FileQuestion{"Save the material",
                                             editor_.document.project() / "material.wmat",
                                             {FileKind::material},
                                             take,
                                             ".wmat"});
        }
        ImGui::EndChild();
    }

    // A shader that does not build leaves the last picture.
    void draw_preview(const Material& material) {
        const Area area{room().corner, Vec2(em(7.5f))};
        if (!photographer_.is_busy() &&
            (!previewed_ || !equal_fields(Codec<Material>::fields(), &material, &*previewed_))) {
            previewed_ = material;
            photographer_.take({[material] { return stage_material(material); }, {.size = pixels_of(area)}},
                               [this](const Picture& picture, const std::string&) {
                                   if (picture) preview_ = picture;
                               });
        }
        ImGui::Dummy(area.size);
        canvas().AddRectFilled(area.corner, area.end(), colors::well);
        editor_.screen.paint(preview_, area);
        ImGui::SameLine();
    }

    Editor& editor_;
    std::vector<Slot> slots_;
    std::pair<Entity, std::uint64_t> listed_;
    std::optional<Material> previewed_;
    Picture preview_;
    Photographer photographer_;
};

}  // namespace

std::unique_ptr<Pane> material_pane(Editor& editor) {
    return std::make_unique<MaterialEditor>(editor);
}

}  // namespace lambent::editor
