// Dear ImGui with our vectors, the theme's colours, and small controls. Those here show users' text as it is, where
// ImGui's own would read "%" and "##" in it.
#pragma once

#include <optional>
#include <string_view>

#include "document/file_kinds.h"
#include "lambent/entity.h"
#include "scene/2d/area.h"

#define IM_VEC2_CLASS_EXTRA                                      \
    constexpr ImVec2(const lambent::Vec2& v) : x(v.x), y(v.y) {} \
    operator lambent::Vec2() const {                             \
        return {x, y};                                           \
    }
#include <imgui.h>
#include <imgui_internal.h>
#include <imgui_stdlib.h>

namespace lambent::editor {

namespace colors {
constexpr ImU32 gap = IM_COL32(19, 20, 24, 255);
constexpr ImU32 pane = IM_COL32(35, 37, 43, 255);
constexpr ImU32 well = IM_COL32(24, 25, 30, 255);
constexpr ImU32 text = IM_COL32(222, 225, 231, 255);
constexpr ImU32 faint = IM_COL32(146, 152, 165, 255);
constexpr ImU32 accent = IM_COL32(96, 156, 235, 255);
constexpr ImU32 chosen = IM_COL32(52, 82, 126, 255);
constexpr ImU32 selected = IM_COL32(255, 158, 41, 255);
constexpr ImU32 warning = IM_COL32(232, 190, 96, 255);
constexpr ImU32 error = IM_COL32(244, 120, 112, 255);
constexpr ImU32 axes[] = {IM_COL32(235, 72, 72, 255), IM_COL32(120, 205, 70, 255), IM_COL32(72, 132, 245, 255)};

constexpr ImU32 faded(ImU32 color, unsigned alpha) {
    return (color & ~IM_COL32_A_MASK) | alpha << IM_COL32_A_SHIFT;
}
}  // namespace colors

// theme.cpp
void apply_theme(float scale);
ImFont* code_font();

// Lengths are in lines of text, so that they follow the display's scale.
inline float em(float count = 1.0f) {
    return std::round(count * ImGui::GetFontSize());
}
inline Vec2 pointer() {
    return ImGui::GetMousePos();
}
inline ImDrawList& canvas() {
    return *ImGui::GetWindowDrawList();
}
inline Area last_item() {
    return {ImGui::GetItemRectMin(), ImGui::GetItemRectSize()};
}
// What is left of the pane.
inline Area room() {
    return {ImGui::GetCursorScreenPos(), max(Vec2(ImGui::GetContentRegionAvail()), 1.0f)};
}
// The largest of that shape in the middle of the area, on whole pixels.
Area fit_into(const Area& area, const Vec2& shape);
Size pixels_of(const Area& area);

// "base_color" is "Base color".
std::string caption_of(std::string_view name);
bool matches(std::string_view words, std::string_view search);

void say(std::string_view words, ImU32 color = colors::text);
// Wrapped and faint.
void remark(std::string_view words);
// Of the last item.
void tooltip(std::string_view words);
// On one line in the area, and shortened to fit it. The alignment is the share of the spare room before it.
void paint_text(const Area& area, std::string_view words, ImU32 color = colors::text, float alignment = 0.0f);
// A line of a list.
bool choice(std::string_view words, bool is_chosen = false, ImU32 color = colors::text);
bool toggle(const char* label, bool is_on, std::string_view help);
// As wide as the next item may be. While this returns true its list is open, and must be ended with EndCombo.
bool begin_choices(const char* id, std::string_view shown, ImU32 color = colors::text);
// The names are as a field table has them, "a|b|c".
bool choose(const char* id, int& index, std::string_view names);
bool search_box(std::string& search, const char* hint = "Search");
// Gives the text once the user has finished changing it.
std::optional<std::string> text_box(const char* id, std::string contents, const char* hint = "");
// Puts a caption at the left, and leaves the rest of the line to the next item. Returns its place.
Area caption(std::string_view words, std::string_view help = {}, ImU32 color = colors::faint);
// A heading that folds what follows it, and returns whether that shows. With a flag, it has a button that clears that.
bool section(const std::string& title, bool starts_open, bool* is_kept = nullptr);
// Stays on the line if an item so wide fits there.
void same_line_if_room(float width);

// Calls the function for those of so many rows, all of one height, that can be seen.
template <class Draw>
void for_visible_rows(std::size_t count, const Draw& draw) {
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(count));
    while (clipper.Step()) {
        for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
            ImGui::PushID(row);
            draw(static_cast<std::size_t>(row));
            ImGui::PopID();
        }
    }
}

// Between BeginDragDropSource and its end.
void carry(const fs::path& file);
void carry(Entity entity);
// What has just been dropped on the last item.
std::optional<fs::path> dropped_file(std::span<const FileKind> kinds);
Entity dropped_entity(ImGuiDragDropFlags flags = 0);

}  // namespace lambent::editor
