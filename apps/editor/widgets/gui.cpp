#include "widgets/gui.h"

#include <algorithm>
#include <ranges>

#include "core/text.h"

namespace lambent::editor {

Area fit_into(const Area& area, const Vec2& shape) {
    const Vec2 size = max(round(shape * std::min(area.size.x / shape.x, area.size.y / shape.y)), 1.0f);
    return {floor(area.corner + 0.5f * (area.size - size)), size};
}

Size pixels_of(const Area& area) {
    const Vec2 size = max(round(area.size * Vec2(ImGui::GetIO().DisplayFramebufferScale)), 1.0f);
    return Size(size.x, size.y);
}

std::string caption_of(std::string_view name) {
    std::string words(name);
    std::ranges::replace(words, '_', ' ');
    if (words.ends_with(" 2d") || words.ends_with(" 3d")) words.back() = 'D';
    constexpr std::string_view initials[] = {"aces",  "avboit", "bvh", "csg", "ev",   "fov", "gi",
                                             "hdr10", "ior",    "lod", "pq",  "ssao", "taa", "ui"};
    const std::size_t capitals = std::ranges::contains(initials, words) ? words.size() : 1;
    for (char& letter : words | std::views::take(capitals))
        letter = static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
    return words;
}

bool matches(std::string_view words, std::string_view search) {
    return search.empty() || lowercase(caption_of(words)).contains(lowercase(caption_of(search)));
}

void say(std::string_view words, ImU32 color) {
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    ImGui::TextUnformatted(words.data(), words.data() + words.size());
    ImGui::PopStyleColor();
}

void remark(std::string_view words) {
    ImGui::PushTextWrapPos();
    say(words, colors::faint);
    ImGui::PopTextWrapPos();
}

void tooltip(std::string_view words) {
    if (words.empty() || !ImGui::BeginItemTooltip()) return;
    ImGui::PushTextWrapPos(em(26));
    say(words);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

void paint_text(const Area& area, std::string_view words, ImU32 color, float alignment) {
    const std::string line(words.substr(0, words.find('\n')));
    const Vec2 spare = area.size - Vec2(ImGui::CalcTextSize(line.c_str()));
    const Vec2 corner = floor(area.corner + Vec2(alignment * std::max(spare.x, 0.0f), 0.5f * spare.y));
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    ImGui::RenderTextEllipsis(&canvas(), corner, {area.end().x, corner.y + em(2)}, area.end().x, line.c_str(),
                              line.c_str() + line.size(), nullptr);
    ImGui::PopStyleColor();
}

bool choice(std::string_view words, bool is_chosen, ImU32 color) {
    const Area line{room().corner, {room().size.x, em()}};
    ImGui::PushID(static_cast<int>(ImHashData(words.data(), words.size())));
    const bool is_clicked = ImGui::Selectable("", is_chosen);
    ImGui::PopID();
    paint_text(line, words, color);
    return is_clicked;
}

bool toggle(const char* label, bool is_on, std::string_view help) {
    ImGui::PushStyleColor(ImGuiCol_Button, is_on ? colors::chosen : ImGui::GetColorU32(ImGuiCol_Button));
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, is_on ? colors::chosen : ImGui::GetColorU32(ImGuiCol_ButtonHovered));
    const bool is_clicked = ImGui::Button(label);
    ImGui::PopStyleColor(2);
    tooltip(help);
    return is_clicked;
}

bool begin_choices(const char* id, std::string_view shown, ImU32 color) {
    const float width = ImGui::CalcItemWidth();
    const Area box{room().corner, {width, ImGui::GetFrameHeight()}};
    if (ImGui::Button(text("##{}", id).c_str(), box.size)) ImGui::OpenPopup(id);
    paint_text({box.corner + Vec2(em(0.4f), 0), box.size - Vec2(em(1.5f), 0)}, shown, color);
    ImGui::RenderArrow(&canvas(), {box.end().x - em(1.1f), box.corner.y + em(0.4f)}, colors::faint, ImGuiDir_Down,
                       0.6f);
    if (!ImGui::IsPopupOpen(id)) return false;
    ImGui::SetNextWindowSizeConstraints({std::max(width, em(13)), 0}, {em(40), em(36)});
    return ImGui::BeginComboPopup(ImGui::GetID(id), {box.corner, box.end()}, 0);
}

bool choose(const char* id, int& index, std::string_view names) {
    std::vector<std::string> captions;
    for (const auto name : std::views::split(names, '|')) captions.push_back(caption_of(std::string_view(name)));
    const int before = index;
    if (!begin_choices(id, captions.at(index))) return false;
    for (const auto& [own, words] : std::views::enumerate(captions)) {
        if (choice(words, own == before)) index = static_cast<int>(own);
    }
    ImGui::EndCombo();
    return index != before;
}

bool search_box(std::string& search, const char* hint) {
    return ImGui::InputTextWithHint("##search", hint, &search, ImGuiInputTextFlags_EscapeClearsAll);
}

std::optional<std::string> text_box(const char* id, std::string contents, const char* hint) {
    ImGui::InputTextWithHint(id, hint, &contents, ImGuiInputTextFlags_AutoSelectAll);
    return ImGui::IsItemDeactivatedAfterEdit() ? std::optional(std::move(contents)) : std::nullopt;
}

Area caption(std::string_view words, std::string_view help, ImU32 color) {
    const float column = std::round(std::min(0.38f * ImGui::GetWindowWidth(), em(11)));
    ImGui::AlignTextToFramePadding();
    ImGui::PushTextWrapPos(column - em(0.3f));
    say(words, color);
    ImGui::PopTextWrapPos();
    const Area place = last_item();
    tooltip(help);
    ImGui::SameLine();
    ImGui::SetCursorPosX(column);
    ImGui::SetNextItemWidth(room().size.x);
    return place;
}

bool section(const std::string& title, bool starts_open, bool* is_kept) {
    ImGui::PushStyleColor(ImGuiCol_Header, ImGui::GetColorU32(ImGuiCol_Button));
    const bool is_open =
        ImGui::CollapsingHeader(title.c_str(), is_kept, starts_open ? ImGuiTreeNodeFlags_DefaultOpen : 0);
    ImGui::PopStyleColor();
    return is_open;
}

void same_line_if_room(float width) {
    if (last_item().end().x + ImGui::GetStyle().ItemSpacing.x + width <= room().end().x) ImGui::SameLine();
}

void carry(const fs::path& file) {
    ImGui::SetDragDropPayload("file", file.c_str(), file.native().size() + 1);
}

void carry(Entity entity) {
    ImGui::SetDragDropPayload("entity", &entity, sizeof(entity));
}

std::optional<fs::path> dropped_file(std::span<const FileKind> kinds) {
    const ImGuiPayload* carried = ImGui::GetDragDropPayload();
    if (!carried || !carried->IsDataType("file")) return std::nullopt;
    const fs::path file = static_cast<const char*>(carried->Data);
    if (!std::ranges::contains(kinds, kind_of(file)) || !ImGui::BeginDragDropTarget()) return std::nullopt;
    const bool is_dropped = ImGui::AcceptDragDropPayload("file");
    ImGui::EndDragDropTarget();
    return is_dropped ? std::optional(file) : std::nullopt;
}

Entity dropped_entity(ImGuiDragDropFlags flags) {
    if (!ImGui::BeginDragDropTarget()) return {};
    const ImGuiPayload* carried = ImGui::AcceptDragDropPayload("entity", flags);
    const Entity entity = carried ? *static_cast<const Entity*>(carried->Data) : Entity();
    ImGui::EndDragDropTarget();
    return entity;
}

}  // namespace lambent::editor
