#include "assets/text/built_in_font.h"
#include "widgets/gui.h"

namespace lambent::editor {
namespace {

void add_fonts() {
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    const std::string_view file = built_in_font_file();
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    config.RasterizerMultiply = 1.15f;
    atlas.AddFontFromMemoryTTF(const_cast<char*>(file.data()), static_cast<int>(file.size()), 0.0f, &config);
    atlas.AddFontDefaultVector();
}

void set_colors(ImGuiStyle& style) {
    const auto set = [&](ImU32 color, std::initializer_list<ImGuiCol> uses) {
        for (const ImGuiCol use : uses) style.Colors[use] = ImGui::ColorConvertU32ToFloat4(color);
    };
    set(colors::text, {ImGuiCol_Text, ImGuiCol_InputTextCursor});
    set(colors::faint, {ImGuiCol_TextDisabled});
    set(colors::gap, {ImGuiCol_MenuBarBg, ImGuiCol_Tab, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive});
    set(colors::pane, {ImGuiCol_WindowBg, ImGuiCol_TabSelected});
    set(IM_COL32(42, 45, 53, 255), {ImGuiCol_PopupBg, ImGuiCol_TableHeaderBg});
    set(colors::well, {ImGuiCol_FrameBg, ImGuiCol_CheckboxSelectedBg});
    set(IM_COL32(29, 31, 38, 255), {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive});
    set(IM_COL32(53, 57, 67, 255), {ImGuiCol_Button, ImGuiCol_Separator, ImGuiCol_TableBorderLight});
    set(IM_COL32(66, 71, 84, 255),
        {ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered, ImGuiCol_TabHovered, ImGuiCol_Border, ImGuiCol_ScrollbarGrab});
    set(colors::chosen, {ImGuiCol_ButtonActive, ImGuiCol_Header, ImGuiCol_HeaderActive, ImGuiCol_SliderGrab,
                         ImGuiCol_SliderGrabActive, ImGuiCol_TextSelectedBg, ImGuiCol_PlotHistogram});
    set(colors::accent, {ImGuiCol_CheckMark, ImGuiCol_TabSelectedOverline, ImGuiCol_SeparatorHovered,
                         ImGuiCol_SeparatorActive, ImGuiCol_DragDropTarget, ImGuiCol_TextLink});
    set(IM_COL32(0, 0, 0, 110), {ImGuiCol_ModalWindowDimBg});
    set(0, {ImGuiCol_ChildBg, ImGuiCol_ScrollbarBg, ImGuiCol_DragDropTargetBg});
}

}  // namespace

void apply_theme(float scale) {
    add_fonts();
    ImGuiStyle& style = ImGui::GetStyle();
    set_colors(style);
    style.WindowPadding = {8, 8};
    style.FramePadding = {7, 3};
    style.ItemSpacing = {6, 4};
    style.ItemInnerSpacing = {3, 4};
    style.IndentSpacing = 12;
    style.ScrollbarSize = 11;
    style.FrameRounding = style.GrabRounding = style.TabRounding = 3;
    style.PopupRounding = style.WindowRounding = 4;
    style.TabBarBorderSize = 0;
    style.SeparatorTextBorderSize = 1;
    style.ScaleAllSizes(scale);
    style.FontSizeBase = 18;
    style.FontScaleDpi = scale;
}

ImFont* code_font() {
    return ImGui::GetIO().Fonts->Fonts[1];
}

}  // namespace lambent::editor
