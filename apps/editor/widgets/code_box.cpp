#include "widgets/code_box.h"

#include <ranges>

#include "core/text.h"
#include "widgets/gui.h"

namespace lambent::editor {
namespace {

constexpr std::string_view glsl_words =
    " bool break const continue discard do else false float for if in inout int ivec2 ivec3 ivec4 mat2 mat3 mat4 out "
    "return sampler2D struct switch true uint uniform vec2 vec3 vec4 void while ";
constexpr std::string_view lua_words =
    " and break do else elseif end false for function if in local nil not or repeat return then true until while ";
constexpr ImU32 comment_color = IM_COL32(122, 140, 122, 255);

bool is_in_word(char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) || letter == '_' || letter < 0;
}

// The length and the colour of what the line starts with.
std::pair<std::size_t, ImU32> next_token(std::string_view line, bool is_lua) {
    if (line.starts_with(is_lua ? "--" : "//")) return {line.size(), comment_color};
    if (line[0] == '"' || line[0] == '\'')
        return {std::min(line.find(line[0], 1), line.size() - 1) + 1, colors::warning};
    if (!is_in_word(line[0]) && line[0] != '#') return {1, colors::text};
    const std::string_view word(line.begin(), std::find_if_not(line.begin() + 1, line.end(), is_in_word));
    if (std::isdigit(static_cast<unsigned char>(word[0]))) return {word.size(), IM_COL32(226, 170, 128, 255)};
    if (word[0] == '#' || (is_lua ? lua_words : glsl_words).contains(text(" {} ", word)))
        return {word.size(), colors::accent};
    return {word.size(), line.substr(word.size()).starts_with('(') ? IM_COL32(150, 210, 200, 255) : colors::text};
}

void paint_line(ImDrawList& list, Vec2 place, std::string_view line, bool is_lua) {
    while (!line.empty() && place.x < list.GetClipRectMax().x) {
        const auto [length, color] = next_token(line, is_lua);
        const char* start = &line.front();
        list.AddText(place, color, start, start + length);
        place.x += ImGui::GetFont()->CalcTextSizeA(ImGui::GetFontSize(), 1e9f, 0.0f, start, start + length).x;
        line.remove_prefix(length);
    }
}

int start_of_line(std::string_view code, int line) {
    std::size_t start = 0;
    for (int passed = 1; passed < line && code.find('\n', start) != std::string_view::npos; ++passed)
        start = code.find('\n', start) + 1;
    return static_cast<int>(start);
}

}  // namespace

bool CodeBox::draw(const char* id, std::string& code, float height) {
    ImGui::PushFont(code_font(), 15.0f);
    const float gutter = ImGui::CalcTextSize("00000").x;
    const Area area{room().corner, {room().size.x, std::max(height, em(2))}};
    const ImGuiID own = ImGui::GetID(id);
    ImGuiInputTextState* state = ImGui::GetInputTextState(own);
    is_active = state && ImGui::GetActiveID() == own;
    if (is_active) {
        // The history, or the disk, may have changed it.
        if (code != state->GetText()) state->ReloadUserBufAndKeepSelection();
        // ImGui would throw away all that was typed since the click.
        if (ImGui::Shortcut(ImGuiKey_Escape, ImGuiInputFlags_RouteGlobal | ImGuiInputFlags_RouteOverActive))
            ImGui::ClearActiveID();
        if (wanted_line > 0) {
            state->SetSelection(start_of_line(code, wanted_line), start_of_line(code, wanted_line));
            state->CursorFollow = state->CursorCenterY = true;
        }
        wanted_line = -1;
    } else if (wanted_line >= 0 && !ImGui::IsAnyMouseDown()) {
        ImGui::ActivateItemByID(own);
        GImGui->NavNextActivateFlags = ImGuiActivateFlags_PreferInput | ImGuiActivateFlags_TryToPreserveState;
    }

    // ImGui keeps the text and the caret, and the letters are painted over its own, which cannot be seen.
    canvas().AddRectFilled(area.corner, {area.corner.x + gutter + 4.0f, area.end().y}, colors::well);
    ImGui::SetCursorScreenPos(area.corner + Vec2(gutter, 0));
    ImGui::PushStyleColor(ImGuiCol_Text, 0);
    const bool has_changed =
        ImGui::InputTextMultiline(id, &code, area.size - Vec2(gutter, 0),
                                  ImGuiInputTextFlags_AllowTabInput | ImGuiInputTextFlags_NoUndoRedo |
                                      (is_read_only ? ImGuiInputTextFlags_ReadOnly : 0));
    ImGui::PopStyleColor();

    const ImGuiWindow* box = ImGui::GetCurrentWindow()->DC.ChildWindows.back();
    state = ImGui::GetInputTextState(own);
    const float scrolled = state && ImGui::GetActiveID() == own ? state->Scroll.x : 0.0f;
    Vec2 place = Vec2(box->Pos) + Vec2(ImGui::GetStyle().FramePadding) - Vec2(scrolled, box->Scroll.y);
    box->DrawList->PushClipRect(box->InnerClipRect.Min, box->InnerClipRect.Max);
    canvas().PushClipRect(area.corner, area.end(), true);
    for (int number = 1; const auto line : std::views::split(code, '\n')) {
        if (place.y + em() > area.corner.y && place.y < area.end().y) {
            const bool is_faulty = faulty_lines.contains(number);
            if (is_faulty)
                box->DrawList->AddRectFilled({area.corner.x, place.y}, {area.end().x, place.y + em()},
                                             colors::faded(colors::error, 50));
            canvas().AddText({area.corner.x, place.y}, is_faulty ? colors::error : colors::faded(colors::faint, 150),
                             text("{:4}", number).c_str());
            paint_line(*box->DrawList, place, std::string_view(line), is_lua);
        }
        place.y += ImGui::GetFontSize();
        ++number;
    }
    canvas().PopClipRect();
    box->DrawList->PopClipRect();
    ImGui::PopFont();
    return has_changed;
}

}  // namespace lambent::editor
