#include "core/text.h"
#include "panels/panes.h"
#include "shell/menus.h"
#include "widgets/icons.h"
#include "work/thumbnails.h"

namespace lambent::editor {
namespace {

constexpr const char* kind_names[] = {"",      "Scene",    "Model", "Material", "Shader", "GLSL",
                                      "Image", "Panorama", "Font",  "Sound",    "Script"};

class Content final : public Pane {
public:
    explicit Content(Editor& editor) : editor_(editor), thumbnails_(editor.mailbox, editor.renderer_options) {}

    std::string title() const override { return "Content"; }

    void draw() override {
        const fs::path& project = editor_.document.project();
        if (std::exchange(project_, project) != project) folder_ = project;
        draw_toolbar();
        if (std::exchange(listed_, folder_) != folder_ || editor_.is_watching) {
            entries_ = list_folder(folder_);
            thumbnails_.watch(folder_);
        }
        std::vector<const FolderEntry*> found;
        for (const FolderEntry& entry : entries_) {
            if (matches(entry.file.filename().native(), search_)) found.push_back(&entry);
        }
        ImGui::BeginChild("tiles");
        if (entries_.empty())
            remark("Models, materials, shaders, images, sounds and scripts show here once they are in this folder.");
        const auto columns =
            static_cast<std::size_t>(std::max(room().size.x / (tile_size().x + ImGui::GetStyle().ItemSpacing.x), 1.0f));
        for_visible_rows((found.size() + columns - 1) / columns, [&](std::size_t row) {
            for (std::size_t i = row * columns; i < std::min((row + 1) * columns, found.size()); ++i) {
                if (i % columns != 0) ImGui::SameLine();
                draw_tile(*found[i]);
            }
        });
        ImGui::EndChild();
    }

private:
    static Vec2 tile_size() { return {em(5.6f), em(6.7f)}; }

    void draw_toolbar() {
        if (ImGui::Button("New")) ImGui::OpenPopup("new");
        if (ImGui::BeginPopup("new")) {
            draw_new_file_menu(editor_, folder_);
            ImGui::EndPopup();
        }
        ImGui::SameLine();
        ImGui::BeginDisabled(folder_ == folder_.parent_path());
        if (ImGui::Button("Up")) folder_ = folder_.parent_path();
        ImGui::EndDisabled();
        ImGui::SameLine();
        ImGui::SetNextItemWidth(em(10));
        search_box(search_);
        ImGui::SameLine();
        const fs::path within = folder_.lexically_relative(project_.parent_path());
        paint_text({room().corner, {room().size.x, ImGui::GetFrameHeight()}},
                   (*within.begin() == project_.filename() ? within : folder_).string(), colors::faint);
        ImGui::NewLine();
    }

    void paint_face(const FolderEntry& entry, const Picture& picture, const Area& area) const {
        canvas().AddRectFilled(area.corner, area.end(), colors::well);
        editor_.screen.paint(picture, area);
        const Icon icon = entry.is_folder                          ? Icon::folder
                          : kind_of(entry.file) == FileKind::sound ? Icon::sound
                                                                   : Icon::page;
        if (!picture)
            paint_icon(icon, area.corner + 0.5f * area.size, 0.27f * area.size.x,
                       entry.is_folder ? colors::accent : colors::faint);
    }

    void draw_tile(const FolderEntry& entry) {
        const Thumbnails::Thumbnail thumbnail =
            entry.is_folder ? Thumbnails::Thumbnail() : thumbnails_.of(entry.file, project_);
        const std::string name = entry.file.filename().string();
        const Area tile{room().corner, tile_size()};
        ImGui::PushID(name.c_str());
        ImGui::InvisibleButton("tile", tile.size);
        if (ImGui::IsItemHovered()) {
            canvas().AddRectFilled(tile.corner, tile.end(), ImGui::GetColorU32(ImGuiCol_Button), em(0.2f));
            if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left))
                entry.is_folder ? void(folder_ = entry.file) : editor_.open(entry.file);
        }
        if (!entry.is_folder && ImGui::BeginDragDropSource()) {
            carry(entry.file);
            paint_face(entry, thumbnail.picture, {room().corner, Vec2(em(2.5f))});
            ImGui::Dummy(Vec2(em(2.5f)));
            ImGui::SameLine();
            say(name);
            ImGui::EndDragDropSource();
        } else {
            tooltip(thumbnail.fault.empty() ? name : thumbnail.fault);
        }
        ImGui::PopID();

        const float side = em(4.3f);
        paint_face(entry, thumbnail.picture,
                   {floor(tile.corner + Vec2(0.5f * (tile.size.x - side), em(0.2f))), Vec2(side)});
        const Area line{tile.corner + Vec2(0, side + em(0.3f)), {tile.size.x, em()}};
        paint_text(line, entry.is_folder ? name : stem_of(entry.file),
                   thumbnail.fault.empty() ? colors::text : colors::error, 0.5f);
        if (!entry.is_folder)
            paint_text({line.corner + Vec2(0, em()), line.size}, kind_names[std::to_underlying(kind_of(entry.file))],
                       colors::faint, 0.5f);
    }

    Editor& editor_;
    fs::path project_;
    fs::path folder_;
    fs::path listed_;
    std::vector<FolderEntry> entries_;
    std::string search_;
    Thumbnails thumbnails_;
};

}  // namespace

std::unique_ptr<Pane> content_pane(Editor& editor) {
    return std::make_unique<Content>(editor);
}

}  // namespace lambent::editor
