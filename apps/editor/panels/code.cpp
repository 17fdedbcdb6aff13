#include <algorithm>
#include <ranges>
#include "core/clock.h"
#include "core/text.h"
#include "panels/panes.h"
#include "shell/menus.h"
#include "widgets/code_box.h"

namespace lambent::editor {
namespace {

// Edits either scripts, or shaders and what they include.
class CodeEditor final : public Pane {
public:
    CodeEditor(Editor& editor, bool is_for_scripts)
        : editor_(editor), document_(editor.document), is_for_scripts_(is_for_scripts), compiler_(editor.mailbox) {}

    std::string title() const override {
        const bool has_changes = std::ranges::any_of(document_.sources().opened, [&](const auto& entry) {
            return is_own(entry.first) && entry.second.is_modified();
        });
        return text("{}{}", is_for_scripts_ ? "Script" : "Shader", has_changes ? "*" : "");
    }

    void draw() override {
        const auto& opened = document_.sources().opened;
        std::erase_if(pages_, [&](const auto& page) { return !opened.contains(page.first); });
        // What is not saved is never out of sight.
        for (const auto& [file, source] : opened) {
            if (is_own(file) && source.is_modified()) pages_[file];
        }
        if (editor_.wanted_code && is_own(editor_.wanted_code->file)) {
            pages_[front_ = editor_.wanted_code->file].box.wanted_line = editor_.wanted_code->line;
            editor_.wanted_code.reset();
        }
        if (pages_.empty() && is_for_scripts_)
            return remark("Double-click a script in Content, or make one with New there.");
        if (pages_.empty()) {
            remark("Double-click a shader in Content, or press Edit beside a material's shader.");
            return draw_fork_button();
        }
        if (!pages_.contains(front_)) front_ = pages_.begin()->first;
        if (is_pane_focused()) editor_.focused_file = front_;
        draw_toolbar();
        draw_page(front_, pages_.at(front_));
    }

private:
    struct Page {
        CodeBox box;
        Asset<Shader> checked;  // that the rest is of
        bool is_checking = false;
        std::vector<std::string> errors;
        std::string composed;
        std::optional<std::string> checked_script;
    };

    bool is_own(const fs::path& file) const {
        return is_code(file) && (kind_of(file) == FileKind::script) == is_for_scripts_;
    }

    bool is_modified(const fs::path& file) const { return document_.sources().opened.at(file).is_modified(); }

    void draw_fork_button() {
        if (ImGui::Button("Fork a Built-in")) ImGui::OpenPopup("fork");
        if (!ImGui::BeginPopup("fork")) return;
        draw_fork_menu(editor_, document_.project());
        ImGui::EndPopup();
    }

    void draw_toolbar() {
        const fs::path file = front_;
        const auto name_of = [&](const fs::path& own) {
            return own.filename().string() + (is_modified(own) ? "*" : "");
        };
        ImGui::SetNextItemWidth(em(11));
        if (begin_choices("files", name_of(file))) {
            for (const fs::path& other : std::views::keys(pages_)) {
                if (choice(name_of(other), other == file)) front_ = other;
            }
            ImGui::Separator();
            if (ImGui::MenuItem("Close", "", false, !is_modified(file)))
                editor_.later([=, this] { pages_.erase(file); });
            ImGui::EndCombo();
        }
        const auto offer = [&](const char* label, const char* help) {
            same_line_if_room(ImGui::CalcTextSize(label).x + em());
            return toggle(label, false, help);
        };
        const bool is_shader = kind_of(file) == FileKind::shader;
        const bool is_asked =
            is_pane_focused() && ImGui::Shortcut(ImGuiMod_Ctrl | ImGuiKey_Enter,
                                                 ImGuiInputFlags_RouteGlobal | ImGuiInputFlags_RouteOverActive);
        if (is_shader && (offer("Compile", "Ctrl+Enter") || is_asked)) {
            editor_.later([=, this] {
                document_.seal();
                document_.compile(file);
            });
        }
        if (offer("Save", "Ctrl+S")) editor_.later([=, this] { save(editor_, file); });
        if (offer("Save All", "Ctrl+Shift+S")) editor_.later([this] { save_all(editor_); });
        if (offer("Reload From Disk", "This can be undone")) editor_.later([=, this] { document_.reload(file); });
        if (is_shader) {
            same_line_if_room(em(10));
            shows_composed_ ^=
                toggle("Show composed GLSL", shows_composed_, "The whole fragment shader that it becomes");
        }
        if (is_for_scripts_) return;
        same_line_if_room(em(7));
        draw_fork_button();
    }

    void check(const fs::path& file, Page& page) {
        const Asset<Shader> shader = document_.sources().shader(file);
        if (page.is_checking || std::exchange(page.checked, shader) == shader) return;
        page.is_checking = true;
        compiler_.run([=, this]() -> Reply {
            const std::string fault = fault_of([&] { check_shader(*shader); }).value_or("");
            std::string composed;
            fault_of([&] { composed = composed_glsl(*shader); });
            return [=, this] {
                if (pages_.contains(file)) take_result(file, pages_.at(file), fault, composed);
            };
        });
    }

    void check_saved_script(const fs::path& file, Page& page) {
        const std::string& code = document_.sources().opened.at(file).on_disk;
        if (page.checked_script == code) return;
        page.checked_script = code;
        // Lua shortens a long name.
        const std::optional<std::string> fault = fault_of([&] { check_script(code, "script"); });
        take_result(file, page, fault ? file.string() + fault->substr(fault->find(':')) : "", "");
    }

    static void take_result(const fs::path& file, Page& page, const std::string& fault, const std::string& composed) {
        page.is_checking = false;
        page.composed = composed;
        page.errors.clear();
        page.box.faulty_lines.clear();
        for (const auto line : std::views::split(fault, '\n')) {
            const std::optional<CodePlace> place = place_in(page.errors.emplace_back(std::from_range, line));
            if (place && full_path(place->file) == file) page.box.faulty_lines.insert(place->line);
        }
    }

    void draw_code(const fs::path& file, Page& page, float height) {
        constexpr double pause_ms = 1000.0;  // that ends a step of typing
        const std::string& source = document_.sources().opened.at(file).text;
        const bool has_returns = source.contains("\r\n");
        std::string code = source;
        if (has_returns) std::erase(code, '\r');
        page.box.is_lua = kind_of(file) == FileKind::script;
        const bool has_changed = page.box.draw(("##" + file.string()).c_str(), code, height);
        editor_.is_typing_code = page.box.is_active;
        if (page.box.wanted_line >= 0) editor_.wake_in(16.0);
        if (!has_changed) return;
        if (has_returns)
            code = std::views::split(code, '\n') | std::views::join_with(std::string_view("\r\n")) |
                   std::ranges::to<std::string>();
        editor_.later([=, this] {
            if (now_ms() > std::exchange(typed_ms_, now_ms()) + pause_ms) document_.seal();
            document_.write("Type in " + file.filename().string(), file, code);
        });
    }

    void draw_page(const fs::path& file, Page& page) {
        const bool is_shader = kind_of(file) == FileKind::shader;
        if (is_shader) check(file, page);
        if (is_for_scripts_) check_saved_script(file, page);
        const auto lines = static_cast<float>(std::clamp(page.errors.size(), 1uz, 4uz));
        const float height = room().size.y - lines * ImGui::GetTextLineHeightWithSpacing();
        is_shader&& shows_composed_ ? void(CodeBox{.is_read_only = true}.draw("##composed", page.composed, height))
                                    : draw_code(file, page, height);

        ImGui::BeginChild("errors");
        if (page.errors.empty())
            say(!is_shader         ? "It takes effect when it is saved."
                : page.is_checking ? "Compiling…"
                                   : "No errors in the last compile.",
                colors::faint);
        for_visible_rows(page.errors.size(), [&](std::size_t row) {
            const std::string& error = page.errors[row];
            const std::string folder = (file.parent_path() / "").string();
            const bool is_clicked =
                choice(error.starts_with(folder) ? error.substr(folder.size()) : error, false, colors::error);
            if (const std::optional<CodePlace> place = place_in(error); is_clicked && place) {
                editor_.open(full_path(place->file), place->line);
                shows_composed_ = false;
            }
        });
        ImGui::EndChild();
    }

    Editor& editor_;
    Document& document_;
    bool is_for_scripts_;
    std::map<fs::path, Page> pages_;
    fs::path front_;
    bool shows_composed_ = false;
    double typed_ms_ = 0.0;
    Worker compiler_;
};

}  // namespace

std::unique_ptr<Pane> shader_pane(Editor& editor) {
    return std::make_unique<CodeEditor>(editor, false);
}

std::unique_ptr<Pane> script_pane(Editor& editor) {
    return std::make_unique<CodeEditor>(editor, true);
}

}  // namespace lambent::editor
