#include "panels/panes.h"
#include "widgets/form.h"

namespace lambent::editor {
namespace {

class SceneSettings final : public Pane {
public:
    explicit SceneSettings(Editor& editor) : editor_(editor) {}

    std::string title() const override { return "Scene"; }

    void draw() override {
        static const Settings defaults;
        const Settings& settings = editor_.scene().settings;
        const Setter set = [&editor = editor_](const Amendment& change) {
            editor.edit("Edit the settings", [&editor, change](Scene& scene) {
                References references{scene, editor.document.project(), editor.document.project()};
                change(&scene.settings, references);
            });
        };
        ImGui::SetNextItemWidth(room().size.x);
        search_box(search_);
        const Form form{editor_};
        const Fields fields = Codec<Settings>::fields();
        if (search_.empty()) draw_quality(settings);
        if (!search_.empty() || section("General", false)) {
            for (const Field& field : fields) {
                if (!field.nested && is_found(field)) form.draw(field, &settings, &defaults, set);
            }
        }
        for (const Field& field : fields) {
            if (!field.nested || !is_found(field)) continue;
            ImGui::PushID(&field);
            ImGui::PushID(search_.empty());  // a search opens what it finds
            const bool is_open = section(caption_of(field.name), field.name == "sky" || !search_.empty());
            tooltip(field.info.help);
            if (is_open)
                form.draw(field.nested(), field.member(&settings), field.member(&defaults), setter_within(set, field));
            ImGui::PopID();
            ImGui::PopID();
        }
    }

private:
    bool is_found(const Field& field) const {
        return matches(caption_of(field.name), search_) || matches(field.info.help, search_) ||
               (field.nested && std::ranges::any_of(field.nested(), [&](const Field& own) {
                    return matches(caption_of(own.name), search_);
                }));
    }

    void draw_quality(const Settings& settings) {
        int quality = settings.path_tracing.enabled ? 2 : settings.gi.enabled ? 1 : 0;
        caption("Quality", "Changes the settings below that make up a quality");
        if (choose("quality", quality, quality_names))
            editor_.edit("Set the quality",
                         [quality](Scene& scene) { apply_quality(scene.settings, static_cast<Quality>(quality)); });
    }

    Editor& editor_;
    std::string search_;
};

}  // namespace

std::unique_ptr<Pane> settings_pane(Editor& editor) {
    return std::make_unique<SceneSettings>(editor);
}

}  // namespace lambent::editor
