#include "shell/dialogs.h"

#include <algorithm>
#include <utility>

#include "core/text.h"
#include "platform/system.h"

namespace lambent::editor {
namespace {

bool begin_dialog(const std::string& title, float width) {
    ImGui::OpenPopup(title.c_str(), ImGuiPopupFlags_NoReopen);
    ImGui::SetNextWindowPos(ImGui::GetMainViewport()->GetCenter(), ImGuiCond_Always, {0.5f, 0.5f});
    ImGui::SetNextWindowSize({width, 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, Vec2(em(0.8f)));
    const bool is_open =
        ImGui::BeginPopupModal(title.c_str(), nullptr, ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove);
    ImGui::PopStyleVar();
    GImGui->DimBgRatio = 1.0f;  // a fade would draw the whole window again and again
    return is_open;
}

bool is_pressed(ImGuiKey key) {
    return key != ImGuiKey_None && !ImGui::IsWindowAppearing() && ImGui::IsKeyPressed(key, false);
}

}  // namespace

void Dialogs::ask(FileQuestion question) {
    std::error_code error;
    const bool is_folder = is_directory(question.start, error);
    const fs::path start = question.start;
    file_ = std::move(question);
    enter(is_folder ? start : start.parent_path());
    if (!is_folder) name_ = start.filename().string();
}

void Dialogs::enter(const fs::path& folder) {
    folder_ = full_path(folder);
    entries_ = list_folder(folder_);
    std::erase_if(entries_, [&](const FolderEntry& entry) {
        return !entry.is_folder && file_ && !std::ranges::contains(file_->kinds, kind_of(entry.file));
    });
    entries_.insert(entries_.begin(), {folder_ / "..", true});
    if (file_ && file_->extension.empty()) name_.clear();
    wants_focus_ = true;
}

std::function<void()> Dialogs::draw() {
    if (!is_open()) return {};
    const bool has_question = !questions_.empty();
    const std::optional<FileQuestion> file = file_;
    if (!begin_dialog(has_question || !file ? questions_.front().title : file->title, em(has_question ? 27 : 34)))
        return {};
    const std::function<void()> act = has_question || !file ? draw_question() : draw_files(*file);
    if (act) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
    return act;
}

std::function<void()> Dialogs::draw_question() {
    ImGui::PushTextWrapPos();
    say(questions_.front().words);
    ImGui::PopTextWrapPos();
    ImGui::Dummy({0, em(0.5f)});
    std::function<void()> act;
    for (const Question::Answer& answer : questions_.front().answers) {
        if (toggle(answer.label.c_str(), answer.key == ImGuiKey_Enter, "") || is_pressed(answer.key))
            act = answer.act ? answer.act : [] {};
        ImGui::SameLine();
    }
    if (act) questions_.pop_front();
    return act;
}

std::function<void()> Dialogs::draw_files(const FileQuestion& question) {
    remark(folder_.string());
    bool is_chosen = false;
    std::optional<fs::path> entered;
    ImGui::BeginChild("files", {0, std::min(em(16), 0.5f * ImGui::GetIO().DisplaySize.y)}, ImGuiChildFlags_FrameStyle);
    for_visible_rows(entries_.size(), [&](std::size_t row) {
        const FolderEntry& entry = entries_[row];
        const std::string name = entry.file.filename().string();
        if (entry.is_folder) {
            if (choice(name + "/", false, colors::accent)) entered = entry.file;
            return;
        }
        if (choice(name, name == name_)) name_ = name;
        is_chosen |= ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left) && name == name_;
    });
    ImGui::EndChild();
    if (entered) enter(*entered);

    if (!ImGui::IsAnyMouseDown() && std::exchange(wants_focus_, false)) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(room().size.x);
    is_chosen |= ImGui::InputTextWithHint("##name", "A name, or a whole path", &name_,
                                          ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    ImGui::Spacing();
    is_chosen |= toggle(question.kinds.empty() ? "Choose" : question.extension.empty() ? "Open" : "Save", true, "");
    ImGui::SameLine();
    if (ImGui::Button("Cancel") || is_pressed(ImGuiKey_Escape)) {
        file_.reset();
        return [] {};
    }
    return is_chosen && !name_.empty() ? choose_file(question) : nullptr;
}

std::function<void()> Dialogs::choose_file(const FileQuestion& question) {
    const fs::path home = platform::home_folder();
    fs::path file = full_path(!home.empty() && name_.starts_with("~/") ? home / name_.substr(2) : folder_ / name_);
    std::error_code error;
    if (is_directory(file, error)) {
        name_.clear();
        enter(file);
        return {};
    }
    const bool is_written = !question.extension.empty();
    if (is_written && !std::ranges::contains(question.kinds, kind_of(file))) {
        if (question.extension.ends_with(file.extension().string())) file.replace_extension();
        file += question.extension;
    }
    file_.reset();
    auto take = [file, take_file = question.take] { take_file(file); };
    if (!is_written || !exists(file, error)) return take;
    return [=, this] {
        ask({"Replace the file?",
             text("{} exists already.", file.filename().string()),
             {{"Replace", take}, {"Cancel", [=, this] { ask(question); }, ImGuiKey_Escape}}});
    };
}

}  // namespace lambent::editor
