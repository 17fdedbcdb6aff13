// The panels, one in each file of this folder.
#pragma once

#include "editor.h"

namespace lambent::editor {

class Pane {
public:
    virtual ~Pane() = default;

    // Of its tab.
    virtual std::string title() const = 0;
    // While it is the one in front.
    virtual void draw() = 0;
};

std::unique_ptr<Pane> structure_pane(Editor& editor);
std::unique_ptr<Pane> viewport_pane(Editor& editor);
std::unique_ptr<Pane> ui_designer_pane(Editor& editor);
std::unique_ptr<Pane> render_pane(Editor& editor);
std::unique_ptr<Pane> properties_pane(Editor& editor);
std::unique_ptr<Pane> material_pane(Editor& editor);
std::unique_ptr<Pane> settings_pane(Editor& editor);
std::unique_ptr<Pane> content_pane(Editor& editor);
std::unique_ptr<Pane> shader_pane(Editor& editor);
std::unique_ptr<Pane> script_pane(Editor& editor);
std::unique_ptr<Pane> output_pane(Editor& editor);
std::unique_ptr<Pane> stats_pane(Editor& editor);

inline constexpr std::string_view quality_names = "fast|high|reference";

inline bool is_pane_focused() {
    return ImGui::IsWindowFocused(ImGuiFocusedFlags_ChildWindows);
}

inline ImU32 color_of(Log::Level level) {
    return level == Log::Level::error ? colors::error : level == Log::Level::warning ? colors::warning : colors::faint;
}

}  // namespace lambent::editor
