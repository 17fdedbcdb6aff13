#include <ranges>
#include "core/text.h"
#include "panels/panes.h"

namespace lambent::editor {
namespace {

class OutputLog final : public Pane {
public:
    explicit OutputLog(Editor& editor) : editor_(editor), log_(editor.log) {}

    std::string title() const override { return log_.unread == 0 ? "Output" : text("Output ({})", log_.unread); }

    void draw() override {
        log_.unread = 0;
        if (ImGui::Button("Clear")) log_.lines.clear();
        ImGui::SameLine();
        if (ImGui::Button("Copy"))
            ImGui::SetClipboardText(join(log_.lines | std::views::transform(&Log::Line::words), "\n").c_str());
        ImGui::BeginChild("lines");
        if (log_.lines.empty()) remark("Warnings, errors and what scripts print show here.");
        for_visible_rows(log_.lines.size(), [&](std::size_t row) {
            const Log::Line& line = log_.lines[row];
            const bool is_clicked = choice(line.repeats == 1 ? line.words : text("{}  (×{})", line.words, line.repeats),
                                           false, color_of(line.level));
            if (ImGui::CalcTextSize(line.words.c_str()).x > last_item().size.x) tooltip(line.words);
            if (const std::optional<CodePlace> place = is_clicked ? place_in(line.words) : std::nullopt)
                editor_.open(full_path(editor_.document.project() / place->file), place->line);
        });
        if (ImGui::GetScrollY() >= ImGui::GetScrollMaxY()) ImGui::SetScrollHereY(1.0f);
        ImGui::EndChild();
    }

private:
    Editor& editor_;
    Log& log_;
};

}  // namespace

std::unique_ptr<Pane> output_pane(Editor& editor) {
    return std::make_unique<OutputLog>(editor);
}

}  // namespace lambent::editor
