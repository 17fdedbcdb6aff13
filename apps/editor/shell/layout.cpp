#include "shell/layout.h"

#include "core/clock.h"
#include "core/json.h"
#include "core/text.h"
#include "platform/system.h"

namespace lambent::editor {
namespace {

fs::path layout_file() {
    return platform::data_folder() / "lambent" / "editor.json";
}

}  // namespace

Layout::Layout(Editor& editor) : editor_(editor) {
    for (const auto make :
         {structure_pane, viewport_pane, ui_designer_pane, render_pane, properties_pane, material_pane, settings_pane,
          content_pane, shader_pane, script_pane, output_pane, stats_pane})
        panes_.push_back(make(editor));  // in the order of PaneId
    editor.wanted_panes = {PaneId::viewport, PaneId::properties, PaneId::content};
    // With no such file, the usual layout stays.
    fault_of([&] {
        const Json saved = load_json(layout_file());
        for (const auto& [name, border] : borders())
            border->move_to(static_cast<float>(saved[name].number_or(border->share)));
    });
}

void Layout::remember() {
    Json::Object saved;
    for (const auto& [name, border] : borders()) saved.emplace_back(name, double{border->share});
    create_directories(layout_file().parent_path());
    save_json(saved, layout_file());
}

std::optional<float> Layout::drag_border(const char* id, const Area& area, int axis) {
    ImGui::SetCursorScreenPos(area.corner);
    ImGui::InvisibleButton(id, max(area.size, 1.0f));
    if (ImGui::IsItemDeactivated()) editor_.later([this] { remember(); });
    if (!ImGui::IsItemHovered() && !ImGui::IsItemActive()) return std::nullopt;
    ImGui::SetMouseCursor(axis == 0 ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
    canvas().AddRectFilled(area.corner, area.end(), colors::chosen);
    return ImGui::IsItemActive() ? std::optional(pointer()[axis]) : std::nullopt;
}

void Layout::draw() {
    const ImGuiViewport& window = *ImGui::GetMainViewport();
    ImGui::SetNextWindowPos(window.WorkPos);
    ImGui::SetNextWindowSize(window.WorkSize);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    ImGui::PushStyleColor(ImGuiCol_WindowBg, colors::gap);
    ImGui::Begin("editor", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBringToFrontOnFocus |
                     ImGuiWindowFlags_NoScrollWithMouse);
    ImGui::PopStyleColor();
    ImGui::PopStyleVar(3);

    const float gap = em(0.28f);
    const Vec2 low = Vec2(window.WorkPos) + Vec2(0, gap);
    const Vec2 high = Vec2(window.WorkPos) + Vec2(window.WorkSize) - Vec2(0, em(1.4f));
    const Vec2 size = max(high - low, 1.0f);
    Border& bottom = shows_code_ ? bottom_for_code_ : bottom_;
    const float left = std::round(left_.share * size.x);
    const float right = std::round(size.x - std::max(right_.share * size.x, em(14)));  // or labels break within words
    const float floor = std::round(high.y - bottom.share * size.y);
    const auto between = [](const Vec2& from, const Vec2& to) { return Area{from, max(to - from, 1.0f)}; };

    if (const auto x = drag_border("left", between({left, low.y}, {left + gap, floor}), 0)) left_.move_to(*x / size.x);
    if (const auto x = drag_border("right", between({right - gap, low.y}, {right, high.y}), 0))
        right_.move_to(1.0f - *x / size.x);
    if (const auto y = drag_border("bottom", between({0, floor}, {right - gap, floor + gap}), 1))
        bottom.move_to((high.y - *y) / size.y);

    editor_.focused_file.clear();
    editor_.is_typing_code = editor_.has_keys_taken = false;
    draw_part(between(low, {left, floor}), PaneId::structure, PaneId::structure);
    draw_part(between({left + gap, low.y}, {right - gap, floor}), PaneId::viewport, PaneId::render);
    draw_part(between({right, low.y}, high), PaneId::properties, PaneId::settings);
    const PaneId front = draw_part(between({0, floor + gap}, {right - gap, high.y}), PaneId::content, PaneId::stats);
    shows_code_ = front == PaneId::shader || front == PaneId::script;
    draw_status({{em(0.5f), high.y}, {size.x - em(), em(1.4f)}});
    ImGui::End();
}

PaneId Layout::draw_part(const Area& area, PaneId first, PaneId last) {
    PaneId front = first;
    ImGui::SetCursorScreenPos(area.corner);
    ImGui::BeginChild(static_cast<ImGuiID>(first) + 1, area.size, 0,
                      ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {em(0.7f), em(0.2f)});
    ImGui::BeginTabBar("tabs", ImGuiTabBarFlags_DrawSelectedOverline | ImGuiTabBarFlags_NoTooltip);
    for (int index = std::to_underlying(first); index <= std::to_underlying(last); ++index) {
        const ImGuiTabItemFlags flags = editor_.wanted_panes.erase(PaneId{index}) ? ImGuiTabItemFlags_SetSelected : 0;
        if (!ImGui::BeginTabItem(text("{}###{}", panes_[index]->title(), index).c_str(), nullptr, flags)) continue;
        front = PaneId{index};
        ImGui::EndTabItem();
    }
    ImGui::EndTabBar();
    ImGui::SetCursorPosY(ImGui::GetFrameHeight());
    ImGui::PopStyleVar();

    ImGui::PushStyleColor(ImGuiCol_ChildBg, colors::pane);
    ImGui::BeginChild(static_cast<ImGuiID>(front) + 1, {0, 0}, ImGuiChildFlags_AlwaysUseWindowPadding);
    ImGui::PopStyleColor();
    panes_[std::to_underlying(front)]->draw();
    ImGui::EndChild();
    ImGui::EndChild();
    return front;
}

void Layout::draw_status(const Area& area) {
    constexpr double message_ms = 8000.0;
    const Log& log = editor_.log;
    const Area message{area.corner, {std::max(area.size.x - em(12), 1.0f), area.size.y}};
    if (!log.lines.empty() && now_ms() < log.last_ms + message_ms) {
        ImGui::SetCursorScreenPos(message.corner);
        if (ImGui::InvisibleButton("message", message.size)) editor_.wanted_panes.insert(PaneId::output);
        auto first = log.lines.end() - 1;
        while (first->goes_on && first != log.lines.begin()) --first;
        paint_text(message, first->words, color_of(first->level));
    }
    const LiveView::Shown& shown = editor_.view.shown();
    paint_text(area,
               editor_.is_playing()               ? (editor_.is_paused ? "Paused" : "Playing")
               : shown.stats.shaders_building > 0 ? "Building shaders"
               : shown.refined < 1.0f             ? text("Refining {:.0f}%", 100.0f * shown.refined)
                                                  : "Ready",
               colors::faint, 1.0f);
}

}  // namespace lambent::editor
