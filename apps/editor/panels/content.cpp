#include "core/text.h"
#include "document/renaming.h"
#include "panels/panes.h"
#include "shell/menus.h"
#include "widgets/icons.h"
#include "work/thumbnails.h"

namespace lambent::editor {
namespace {

constexpr const char* kind_names[] = {"",      "Scene",    "Model", "Material",     "Shader", "GLSL",
                                      "Image", "Panorama", "Font",  "Colour table", "Sound",  "Script"};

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
        draw_menu();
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

    // Of the file that was last right-clicked.
    void draw_menu() {
        if (std::exchange(wants_menu_, false)) ImGui::OpenPopup("file");
        const fs::path file = clicked_;
        bool renames = false;
        if (ImGui::BeginPopup("file")) {
            ImGui::BeginDisabled(editor_.is_playing());
            if (kind_of(file) == FileKind::scene && ImGui::MenuItem("Add to the Scene")) editor_.add(file);
            renames = ImGui::MenuItem("Rename…");
            if (ImGui::MenuItem("Duplicate"))
                change_files([=] { copy(file, unused_name(file), fs::copy_options::recursive); });
            if (ImGui::MenuItem("Delete…")) editor_.later([=, this] { ask_to_delete(file); });
            ImGui::EndDisabled();
            ImGui::EndPopup();
        }
        if (renames) ImGui::OpenPopup("rename");
        if (!ImGui::BeginPopup("rename")) return;
        say("Scenes, materials and scripts follow it. The history is cleared.", colors::faint);
        if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
        ImGui::SetNextItemWidth(em(22));
        std::string name = file.filename().string();
        if (ImGui::InputText("##name", &name,
                             ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll)) {
            // A bare name keeps the extension.
            const bool is_bare = !is_directory(file) && kind_of(name) == FileKind::other;
            const fs::path to = full_path(
                file.parent_path() / (is_bare ? name + file.filename().string().substr(stem_of(file).size()) : name));
            if (to != file && !name.empty()) change_files([=, this] { editor_.document.rename_file(file, to); });
            ImGui::CloseCurrentPopup();
        }
        ImGui::EndPopup();
    }

    void change_files(std::function<void()> work) {
        editor_.later([this, work = std::move(work)] {
            listed_.clear();
            editor_.material_file.clear();
            work();
        });
    }

    void ask_to_delete(const fs::path& file) {
        std::vector<std::string> users;
        for (const fs::path& user : users_of(project_, file)) users.push_back(user.filename().string());
        const auto remove = [=, this] {
            change_files([=, this] {
                create_directory(project_ / ".trash");
                rename(file, unused_name(project_ / ".trash" / file.filename()));
            });
        };
        editor_.dialogs.ask(
            {is_directory(file) ? "Delete the folder?" : "Delete the file?",
             text("{} goes to the project's hidden .trash folder.{}", file.filename().string(),
                  users.empty() ? "" : text(" These use it, and will not work without it: {}", join(users))),
             {{"Delete", remove, ImGuiKey_Enter}, {"Cancel", {}, ImGuiKey_Escape}}});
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
            if (ImGui::IsMouseReleased(ImGuiMouseButton_Right)) {
                clicked_ = entry.file;
                wants_menu_ = true;
            }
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
    fs::path clicked_;
    bool wants_menu_ = false;
    Thumbnails thumbnails_;
};

}  // namespace

std::unique_ptr<Pane> content_pane(Editor& editor) {
    return std::make_unique<Content>(editor);
}

}  // namespace lambent::editor
