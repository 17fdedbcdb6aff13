#pragma once

#include "shell/layout.h"

namespace lambent::editor {

// The editor's loop over one document, and the questions that keep work from being lost.
class Session {
public:
    Session(Document& document, Screen& screen, Log& log, Editor::Memory& memory, const RendererOptions& options);

    // Gives the document that the user opens next, or null to quit.
    std::unique_ptr<Document> run();

private:
    // Returns whether anything happened.
    bool run_frame(double seconds);
    void watch();
    void keep_recovery();
    void offer_recovery();
    void offer_choice(const fs::path& file);
    void leave(const std::optional<fs::path>& next);
    std::string title() const;

    Editor editor_;
    Document& document_;
    Layout layout_{editor_};
    ImGuiID active_ = 0;  // the item that the user held in the last frame
    double watched_ms_ = 0.0;
    std::uint64_t kept_changes_ = 0;
    fs::path kept_file_;  // the recovery file that this editor writes and removes
    bool is_over_ = false;
    std::unique_ptr<Document> next_;
};

}  // namespace lambent::editor
