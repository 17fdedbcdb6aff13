#include "core/clock.h"
#include "core/text.h"
#include "panels/panes.h"
#include "widgets/numbers.h"

namespace lambent::editor {
namespace {

// A picture of the scene as it was when the button was pressed. The editing can go on meanwhile.
class Render final : public Pane {
public:
    explicit Render(Editor& editor) : editor_(editor), photographer_(editor.mailbox, editor.renderer_options) {}

    std::string title() const override {
        if (!photographer_.is_busy()) return "Render";
        editor_.wake_in(250.0);
        return text("Render {:.0f}%", 100.0f * photographer_.progress());
    }

    void draw() override {
        draw_toolbar();
        if (photographer_.is_busy()) {
            ImGui::ProgressBar(photographer_.progress());
        } else {
            ImGui::AlignTextToFramePadding();
            remark(outcome_);
        }
        const Area area = room();
        canvas().AddRectFilled(area.corner, area.end(), colors::well);
        if (picture_) editor_.screen.paint(picture_, fit_into(area, {picture_->size.width, picture_->size.height}));
    }

private:
    void draw_toolbar() {
        const bool is_busy = photographer_.is_busy();
        if (toggle(is_busy ? "Cancel" : "Render", !is_busy, "")) is_busy ? photographer_.cancel() : start();
        ImGui::SameLine();
        ImGui::SetNextItemWidth(em(8.5f));
        choose("quality", quality_, text("the scene's quality|{}", quality_names));
        same_line_if_room(em(7));
        ImGui::SetNextItemWidth(em(7));
        edit_numbers({&size_.x, 2}, {{.min = 1, .max = 8192}, true});
        same_line_if_room(em(8));
        ImGui::SetNextItemWidth(em(8));
        choose("camera", source_, "scene camera|viewport's view");
        same_line_if_room(em(7));
        ImGui::BeginDisabled(!picture_);
        if (ImGui::Button("Save the Picture…")) {
            const auto take = [picture = picture_, &log = editor_.log](const fs::path& file) {
                save_image(*picture, file);
                log.add(Log::Level::note, "Saved " + file.filename().string());
            };
            const fs::path file = editor_.document.project() / (stem_of(editor_.document.file()) + ".png");
            editor_.dialogs.ask(FileQuestion{"Save the picture", file, {FileKind::image}, take, ".png"});
        }
        ImGui::EndDisabled();
    }

    void start() {
        const auto stage = [whole = editor_.journal().whole(), quality = quality_] {
            Scene scene;
            apply_to_copy(whole, scene);
            if (quality > 0) apply_quality(scene.settings, static_cast<Quality>(quality - 1));
            return scene;
        };
        const Size size(size_.x, size_.y);
        photographer_.take({stage, {size, source_ == 1 ? editor_.viewpoint : std::nullopt}, false},
                           [this, size, began = now_ms()](const Picture& picture, const std::string& fault) {
                               if (picture) picture_ = picture;
                               outcome_ = picture ? text("Rendered {} × {} in {:.1f} s", size.width, size.height,
                                                         0.001 * (now_ms() - began))
                                                  : "Not rendered: " + fault;
                               editor_.log.add(Log::Level::note, outcome_);
                           });
    }

    Editor& editor_;
    int quality_ = 0;
    int source_ = 0;
    glm::dvec2 size_{1280.0, 720.0};
    Picture picture_;
    std::string outcome_ = "Fast rasterises, High traces rays too, and Reference follows whole paths.";
    Photographer photographer_;
};

}  // namespace

std::unique_ptr<Pane> render_pane(Editor& editor) {
    return std::make_unique<Render>(editor);
}

}  // namespace lambent::editor
