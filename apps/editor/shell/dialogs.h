#pragma once

#include <deque>
#include <functional>

#include "widgets/gui.h"

namespace lambent::editor {

struct Question {
    struct Answer {
        std::string label;
        std::function<void()> act;
        ImGuiKey key = ImGuiKey_None;
    };

    std::string title;
    std::string words;
    std::vector<Answer> answers;
};

struct FileQuestion {
    std::string title;
    fs::path start;  // a folder, or a file to suggest
    std::vector<FileKind> kinds;
    std::function<void(const fs::path&)> take;
    std::string extension;  // if the file is to be written: what a name of none of those kinds gets
};

// What must be answered before anything else is done, one at a time.
class Dialogs {
public:
    void ask(Question question) { questions_.push_back(std::move(question)); }
    void ask(FileQuestion question);
    bool is_open() const { return !questions_.empty() || file_; }
    // Gives what the user has chosen to have done, if anything.
    std::function<void()> draw();

private:
    std::function<void()> draw_question();
    std::function<void()> draw_files(const FileQuestion& question);
    std::function<void()> choose_file(const FileQuestion& question);
    void enter(const fs::path& folder);

    std::deque<Question> questions_;
    std::optional<FileQuestion> file_;
    fs::path folder_;
    std::vector<FolderEntry> entries_;
    std::string name_;
    bool wants_focus_ = false;
};

}  // namespace lambent::editor
