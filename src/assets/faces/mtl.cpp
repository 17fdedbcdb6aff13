#include "assets/faces/mtl.h"

#include <algorithm>

#include "assets/faces/lines.h"
#include "assets/model_files.h"
#include "core/files.h"

namespace lambent {
namespace {

constexpr std::pair<std::string_view, Paint::Slot> map_keywords[] = {
    {"map_kd", Paint::color_map},    {"map_d", Paint::opacity_map},   {"map_pr", Paint::roughness_map},
    {"map_pm", Paint::metallic_map}, {"map_ke", Paint::emissive_map}, {"map_emissive", Paint::emissive_map},
    {"bump", Paint::bump_map},       {"map_bump", Paint::bump_map},   {"norm", Paint::bump_map},
    {"map_kn", Paint::bump_map}};
constexpr std::string_view options_with_a_word[] = {"-blendu", "-blendv", "-cc", "-colorspace", "-imfchan", "-type"};
constexpr std::string_view options_with_numbers[] = {"-bm", "-boost", "-mm", "-t", "-texres"};

float finite(double number) {
    if (!std::isfinite(static_cast<float>(number))) fail("a number is not finite");
    return static_cast<float>(number);
}

// One to three numbers. Those left out are `others`, or else the same as the first.
Vec3 read_vector(LineReader& lines, std::optional<double> others = {}) {
    const double first = lines.number();
    Vec3 vector(finite(first));
    for (const int i : {1, 2}) vector[i] = finite(lines.maybe_number().value_or(others.value_or(first)));
    return vector;
}

Paint::Map read_map(LineReader& lines) {
    Paint::Map map;
    Vec2 offset(0.0f);
    Vec2 scale(1.0f);
    for (LineReader ahead = lines;; lines = ahead) {
        const std::string option = lowercase(ahead.word());
        if (option == "-o") {
            offset = read_vector(ahead, 0.0);
        } else if (option == "-s") {
            scale = read_vector(ahead, 1.0);
        } else if (option == "-clamp") {
            map.texture.wrap_u = map.texture.wrap_v = lowercase(ahead.word()) == "on" ? Wrap::clamp : Wrap::repeat;
        } else if (std::ranges::contains(options_with_numbers, option)) {
            read_vector(ahead);
        } else if (std::ranges::contains(options_with_a_word, option)) {
            ahead.word();
        } else {
            break;
        }
    }
    const std::string_view name = lines.name();
    map.image = name.substr(0, name.find(" -bm "));  // some exporters put that option last
    map.place(offset, scale);
    return map;
}

// Exporters disagree on which way `Tr` runs. So `d` outranks it, and it never hides a surface altogether.
void read_statement(const std::string& keyword, LineReader& lines, Paint& paint, bool& has_dissolve) {
    if (keyword == "kd") paint.color = read_vector(lines);
    if (keyword == "ke") paint.emissive = read_vector(lines);
    if (keyword == "ns") paint.shininess = finite(lines.number());
    if (keyword == "pr") paint.roughness = finite(lines.number());
    if (keyword == "pm") paint.metallic = finite(lines.number());
    if (keyword == "d") std::tie(paint.opacity, has_dissolve) = std::pair(finite(lines.number()), true);
    if (keyword == "tr" && !has_dissolve) {
        if (const float clear = finite(lines.number()); clear < 1.0f) paint.opacity = 1.0f - clear;
    }
    for (const auto& [name, slot] : map_keywords) {
        if (keyword == name) paint.maps[slot] = read_map(lines);
    }
}

}  // namespace

std::vector<Paint> read_mtl(const std::filesystem::path& file) {
    if (is_empty_file(file)) return {};
    const Bytes bytes = read_file(file);
    LineReader lines(without_byte_order_mark(as_text(bytes)), LineReader::joins_lines);
    std::vector<Paint> paints;
    bool has_dissolve = false;
    std::string first_fault;
    while (lines.advance()) {
        const std::string keyword = lowercase(lines.word());
        if (keyword == "newmtl") {
            paints.emplace_back(std::string(lines.name()));
            has_dissolve = false;
        }
        try {
            if (!paints.empty()) read_statement(keyword, lines, paints.back(), has_dissolve);
        } catch (const Error& error) {
            if (first_fault.empty()) first_fault = text("line {}: {}", lines.line_number(), error.what());
        }
    }
    if (!first_fault.empty()) warn(text("{}: {}; such lines are left out", file.string(), first_fault));
    return paints;
}

}  // namespace lambent
