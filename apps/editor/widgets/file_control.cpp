#include "core/text.h"
#include "shell/menus.h"
#include "widgets/form.h"

namespace lambent::editor {

void file_control(Editor& editor, const fs::path& file, FileKind kind, const std::function<void(const fs::path&)>& take,
                  const std::function<void()>& draw_more, std::string_view shown) {
    static std::vector<fs::path> found;
    static std::string search;
    const fs::path project = editor.document.project();
    std::vector kinds{kind};
    if (kind == FileKind::panorama) kinds.push_back(FileKind::image);
    const bool opens = !file.empty() && (is_code(file) || kind == FileKind::material);
    const float spacing = ImGui::GetStyle().ItemInnerSpacing.x;
    ImGui::SetNextItemWidth(ImGui::CalcItemWidth() - (opens ? em(2.4f) + spacing : 0.0f));

    const std::string name = shown.empty() ? file.filename().string() : std::string(shown);
    if (begin_choices("file", name.empty() ? "None" : name, name.empty() ? colors::faint : colors::text)) {
        if (ImGui::IsWindowAppearing()) {
            found = find_files(project, kinds);
            search.clear();
        }
        if (found.size() > 12) {
            ImGui::SetNextItemWidth(room().size.x);
            search_box(search);
        }
        if (choice("None", name.empty(), colors::faint)) take({});
        if (choice("Browse…", false, colors::accent))
            editor.dialogs.ask(FileQuestion{"Choose a file", project, kinds, take});
        for (const fs::path& other : found) {
            const std::string path = other.lexically_proximate(project).string();
            if (matches(path, search) && choice(path, other == file)) take(other);
        }
        if (kind == FileKind::shader && ImGui::BeginMenu("Fork a built-in shader")) {
            draw_fork_menu(editor, project, take);
            ImGui::EndMenu();
        }
        if (draw_more) draw_more();
        ImGui::EndCombo();
    }
    if (!file.empty()) tooltip(file.lexically_proximate(project).string());
    if (const std::optional<fs::path> dropped = dropped_file(kinds)) take(*dropped);
    if (!opens) return;
    ImGui::SameLine(0.0f, spacing);
    if (ImGui::Button("Edit", {em(2.4f), 0})) editor.open(file);
}

}  // namespace lambent::editor
