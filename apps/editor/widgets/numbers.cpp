#include "widgets/numbers.h"

#include "core/math.h"
#include "widgets/gui.h"

namespace lambent::editor {
namespace {

double speed_of(double value, const NumberStyle& style) {
    const std::string_view unit = style.info.unit;
    const double least = style.is_whole                                                       ? 0.1
                         : unit == "degrees" || (style.is_in_pixels && !unit.contains("RGB")) ? 0.5
                                                                                              : 0.01;
    return std::max(least, 0.004 * std::abs(value));
}

// The picker works on encoded colours up to white, and what lies beyond that is the intensity.
bool pick_color(std::span<double> values, const FieldInfo& info) {
    static double intensity = 1.0;
    const bool is_linear = !info.unit.starts_with("encoded");
    const double peak = std::max({1.0, values[0], values[1], values[2]});
    if (ImGui::IsWindowAppearing()) intensity = peak;
    Vec4 shown(1.0f);
    for (std::size_t i = 0; i < values.size(); ++i) {
        const auto share = static_cast<float>(i == 3 ? values[i] : values[i] / intensity);
        shown[static_cast<int>(i)] = is_linear && i < 3 ? srgb_from_linear(share) : share;
    }
    ImGui::SetNextItemWidth(em(14));
    bool has_changed =
        ImGui::ColorPicker4("##picker", &shown.x,
                            ImGuiColorEditFlags_NoSidePreview | ImGuiColorEditFlags_DisplayHex |
                                (values.size() == 4 ? ImGuiColorEditFlags_AlphaBar : ImGuiColorEditFlags_NoAlpha));
    if (info.max > 1.0) {
        constexpr double range[] = {1.0, 1000.0};
        ImGui::SetNextItemWidth(em(14));
        has_changed |=
            ImGui::SliderScalar("##intensity", ImGuiDataType_Double, &intensity, &range[0], &range[1], "Intensity %.3g",
                                ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp);
    }
    for (std::size_t i = 0; has_changed && i < values.size(); ++i) {
        const float share = shown[static_cast<int>(i)];
        values[i] =
            std::round(1e4 * (i == 3 ? share : intensity * (is_linear ? linear_from_srgb(share) : share))) / 1e4;
    }
    return has_changed;
}

}  // namespace

bool edit_number(double& value, const NumberStyle& style) {
    const FieldInfo& info = style.info;
    const double low = std::max(info.min, -1e9);
    const double high = std::min(info.max, 1e9);
    // Three decimals of a large number, and four digits of a small one; one fewer in a narrow box.
    const int digits = (ImGui::CalcItemWidth() < em(3.5f) ? 3 : 4) +
                       static_cast<int>(std::log10(std::clamp(std::abs(value), 1.0, 1e9)));
    std::string format = style.is_whole ? "%.0f" : text("%.{}g", digits);
    if (!info.unit.empty()) format += info.unit == "degrees" ? "°" : text(" {}", info.unit);
    const ImGuiSliderFlags flags = ImGuiSliderFlags_AlwaysClamp;
    double edited = value;
    const bool has_changed =
        style.slides || (ImGui::CalcItemWidth() > em(6) && high - low <= (style.is_whole ? 32.0 : 360.0))
            ? ImGui::SliderScalar("##number", ImGuiDataType_Double, &edited, &low, &high, format.c_str(), flags)
            : ImGui::DragScalar("##number", ImGuiDataType_Double, &edited, static_cast<float>(speed_of(value, style)),
                                &low, &high, format.c_str(), flags);
    if (!has_changed || !std::isfinite(edited)) return false;
    value = style.is_whole ? std::round(edited) : edited;
    return true;
}

bool edit_numbers(std::span<double> values, const NumberStyle& style) {
    NumberStyle part = style;
    if (part.info.unit != "degrees" && values.size() > 1) part.info.unit = {};
    bool has_changed = false;
    ImGui::PushMultiItemsWidths(static_cast<int>(values.size()), ImGui::CalcItemWidth());
    for (int index = 0; double& value : values) {
        if (index > 0) ImGui::SameLine(0.0f, ImGui::GetStyle().ItemInnerSpacing.x);
        ImGui::PushID(index);
        has_changed |= edit_number(value, part);
        const Area box = last_item().inset(2.0f);
        if (values.size() > 1 && index < 3)
            canvas().AddRectFilled(box.corner - Vec2(2, 0), {box.corner.x, box.end().y},
                                   colors::faded(colors::axes[index], 150));
        ImGui::PopID();
        ImGui::PopItemWidth();
        ++index;
    }
    return has_changed;
}

bool edit_rotation(DQuat& rotation) {
    // Many angles give one rotation. Those that were last typed or dragged stay, or a drag would flip at the poles.
    static std::pair<DQuat, DVec3> last;
    DVec3 angles = std::abs(dot(rotation, last.first)) > 1.0 - 1e-7 ? last.second : angles_of(rotation);
    if (!edit_numbers({&angles.x, 3}, {{.unit = "degrees"}})) return false;
    rotation = decode_rotation(Json::Array{angles.x, angles.y, angles.z});
    last = {rotation, angles};
    return true;
}

bool edit_color(std::span<double> values, const FieldInfo& info) {
    const float width = ImGui::CalcItemWidth();
    const double peak = std::max({1.0, values[0], values[1], values[2]});
    const auto shown = [&](std::size_t i) {
        const auto share = static_cast<float>(values[i] / peak);
        return info.unit.starts_with("encoded") ? share : srgb_from_linear(share);
    };
    if (ImGui::ColorButton("color", {shown(0), shown(1), shown(2), 1.0f},
                           ImGuiColorEditFlags_NoTooltip | ImGuiColorEditFlags_NoDragDrop))
        ImGui::OpenPopup("picker");
    const float spacing = ImGui::GetStyle().ItemInnerSpacing.x;
    ImGui::SameLine(0.0f, spacing);
    ImGui::SetNextItemWidth(width - ImGui::GetFrameHeight() - spacing);
    bool has_changed = edit_numbers(values, {{.min = 0.0, .max = info.max > 1.0 ? info.max : 1.0}});
    if (ImGui::BeginPopup("picker")) {
        has_changed |= pick_color(values, info);
        ImGui::EndPopup();
    }
    return has_changed;
}

}  // namespace lambent::editor
