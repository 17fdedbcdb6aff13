#include "shell/session.h"

#include "core/clock.h"
#include "core/text.h"
#include "shell/menus.h"

namespace lambent::editor {
namespace {

constexpr double watch_ms = 500.0;

}  // namespace

Session::Session(Document& document, Screen& screen, Log& log, Editor::Memory& memory, const RendererOptions& options)
    : editor_(document, screen, log, memory, options), document_(document) {
    offer_recovery();
}

std::unique_ptr<Document> Session::run() {
    try {
        // ImGui takes a few frames to settle, as when it measures a menu before it shows it.
        for (int unsettled = 3; !is_over_;) {
            const bool has_happened = run_frame(unsettled > 0 ? 0.0 : 0.001 * editor_.wake_ms);
            unsettled = has_happened ? 2 : std::max(unsettled - 1, 0);
        }
    } catch (...) {
        if (!kept_file_.empty()) fault_of(document_.prepare_recovery());
        throw;
    }
    if (!next_) editor_.screen.hide();
    editor_.errands.finish();
    std::error_code missing;
    remove(kept_file_, missing);
    return std::move(next_);
}

bool Session::run_frame(double seconds) {
    editor_.events = editor_.screen.begin_frame(seconds);
    editor_.is_watching = now_ms() >= watched_ms_ + watch_ms;
    if (editor_.is_watching) watched_ms_ = now_ms();
    editor_.wake_ms = ImGui::IsAnyMouseDown() ? 16.0 : watched_ms_ + watch_ms - now_ms();
    for (Reply& reply : editor_.mailbox.take()) editor_.later(std::move(reply));
    if (editor_.is_watching) editor_.later([this] { watch(); });
    bool has_happened = editor_.catch_up() && !editor_.is_watching;

    bool is_quitting = editor_.screen.take_closing();
    draw_menus(editor_, is_quitting);
    layout_.draw();
    if (ImGui::IsKeyPressed(ImGuiKey_Escape, false)) ImGui::ClosePopupsExceptModals();
    if (std::function<void()> answer = editor_.dialogs.draw()) editor_.later(std::move(answer));

    // A step lasts from taking hold of a control to letting it go.
    const ImGuiID active = ImGui::GetActiveID();
    if (std::exchange(active_, active) != active && active != 0) document_.seal();
    has_happened |= editor_.catch_up();
    if (active == 0) document_.seal();

    const std::optional<fs::path> next = std::exchange(editor_.wanted_document, {});
    if ((is_quitting || next) && !editor_.dialogs.is_open()) leave(next);
    has_happened |= editor_.log.collect() || is_quitting;
    if (const auto wait = editor_.view.go_on(editor_.journal(), ImGui::IsAnyMouseDown())) editor_.wake_in(*wait);
    editor_.screen.apply({.title = title(), .locks_cursor = editor_.locks_cursor});
    return editor_.screen.end_frame() || has_happened;
}

std::string Session::title() const {
    return text("{}{} - Lambent", document_.file().filename().string(), document_.modified_files().empty() ? "" : "*");
}

void Session::watch() {
    keep_recovery();
    // A file that is reloaded is a step, which must not fall into the middle of a drag.
    if (!ImGui::IsAnyMouseDown()) document_.watch();
    if (!document_.conflicts.empty() && !editor_.dialogs.is_open()) offer_choice(*document_.conflicts.begin());
    editor_.reload_game();
}

void Session::keep_recovery() {
    if (kept_file_.empty() || editor_.errands.is_busy() || kept_changes_ == document_.changes()) return;
    kept_changes_ = document_.changes();
    const fs::path file = document_.recovery_file();
    editor_.errands.run([write = document_.prepare_recovery(), file, old = std::exchange(kept_file_, file)] {
        write();
        std::error_code missing;
        if (old != file) remove(old, missing);
        return Reply();
    });
}

void Session::offer_recovery() {
    const fs::path file = document_.recovery_file();
    std::error_code error;
    if (!exists(file, error)) return void(kept_file_ = file);
    const auto recover = [=, this] {
        if (const auto fault = fault_of([&] { document_.recover(); })) {
            const fs::path aside = fs::path(file) += ".failed";
            rename(file, aside);
            warn(text("{}. What could not be recovered is kept as {}", *fault, aside.string()));
        }
        kept_file_ = file;
    };
    const auto discard = [=, this] {
        kept_file_ = file;
        remove(file);
    };
    editor_.dialogs.ask(
        {"Recover unsaved work?",
         text("The editor ended before the last changes to {} were saved.", document_.file().filename().string()),
         {{"Recover", recover, ImGuiKey_Enter}, {"Discard", discard}}});
}

void Session::offer_choice(const fs::path& file) {
    const auto take_disk = [=, this] {
        document_.conflicts.erase(file);
        document_.reload(file);
    };
    editor_.dialogs.ask(
        {"Changed in two places",
         text("{} has changed on the disk, and has unsaved changes here. Taking the disk's can be "
              "undone. If you keep yours, the next save replaces the disk's.",
              file.filename().string()),
         {{"Keep Mine", [=, this] { document_.conflicts.erase(file); }}, {"Take the Disk's", take_disk}}});
}

void Session::leave(const std::optional<fs::path>& next) {
    const auto go = [=, this] {
        if (next) next_ = std::make_unique<Document>(*next);
        if (document_.has_file()) editor_.memory.last_scene = document_.file();
        is_over_ = true;
    };
    std::vector<std::string> names;
    for (const fs::path& file : document_.modified_files()) names.push_back(file.filename().string());
    if (names.empty()) return editor_.later(go);
    editor_.dialogs.ask({"Save the changes?",
                         text("Not saved: {}", join(names)),
                         {{"Save All", [=, this] { save_all(editor_, go); }, ImGuiKey_Enter},
                          {"Discard", go},
                          {"Cancel", {}, ImGuiKey_Escape}}});
}

}  // namespace lambent::editor
