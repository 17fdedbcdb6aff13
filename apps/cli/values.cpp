#include "values.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <ranges>

#include "core/text.h"

namespace lambent::cli {
namespace {

constexpr std::uint32_t max_side = 65535;

template <class Number, class... Base>
std::optional<Number> parse_number(std::string_view digits, Base... base) {
    Number value{};
    while (digits.starts_with(' ')) digits.remove_prefix(1);
    while (digits.ends_with(' ')) digits.remove_suffix(1);
    if (digits.starts_with('+')) digits.remove_prefix(1);
    const auto [end, error] = std::from_chars(digits.begin(), digits.end(), value, base...);
    return error == std::errc() && end == digits.end() && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

// Its place among the words.
std::size_t parse_choice(const std::string& option, const std::string& value, const std::vector<std::string>& words) {
    if (const auto found = std::ranges::find(words, lowercase(value)); found != words.end())
        return found - words.begin();
    refuse(text("{}: \"{}\" is not {} or {}", option, value, join(std::span(words).first(words.size() - 1)),
                words.back()));
}

}  // namespace

void refuse(const std::string& cause) {
    throw Error(cause, Error::Kind::usage);
}

double parse_real(const std::string& option, const std::string& value) {
    if (const auto number = parse_number<double>(value)) return *number;
    refuse(option + ": \"" + value + "\" is not a number");
}

std::vector<double> parse_reals(const std::string& option, const std::string& value, std::size_t least,
                                std::size_t most, const std::string& example, char separator) {
    const auto parts = std::views::split(value, separator) | std::ranges::to<std::vector<std::string>>();
    if (parts.size() < least || parts.size() > most) refuse(option + ": \"" + value + "\" is not like " + example);
    return {std::from_range, parts | std::views::transform(std::bind_front(parse_real, option))};
}

DVec3 parse_point(const std::string& option, const std::string& value) {
    const std::vector<double> numbers = parse_reals(option, value, 3, 3, "1,2.5,-3");
    return {numbers[0], numbers[1], numbers[2]};
}

int parse_count(const std::string& option, const std::string& value, int least, int most) {
    if (const auto count = parse_number<int>(value); count && *count >= least && *count <= most) return *count;
    refuse(option + ": \"" + value + "\" is not a whole number from " + std::to_string(least) + " to " +
           std::to_string(most));
}

std::pair<std::string, std::string> parse_pair(const std::string& option, const std::string& value,
                                               const std::string& example) {
    const std::size_t equals = value.find('=');
    if (equals == std::string::npos) refuse(option + ": \"" + value + "\" is not like " + example);
    return {value.substr(0, equals), value.substr(equals + 1)};
}

Size parse_size(const std::string& value) {
    const std::size_t cross = std::min(value.find_first_of("xX"), value.size());
    const Size size{parse_number<std::uint32_t>(value.substr(0, cross)).value_or(0),
                    parse_number<std::uint32_t>(value.substr(std::min(cross + 1, value.size()))).value_or(0)};
    if (size.area() == 0 || std::max(size.width, size.height) > max_side) {
        refuse("--size: \"" + value + "\" is not like 1280x720, with each side 1 to " + std::to_string(max_side));
    }
    return size;
}

std::string parse_color(const std::string& value) {
    const auto rgb = value.size() == 7 && value[0] == '#' ? parse_number<unsigned>(value.substr(1), 16) : std::nullopt;
    if (!rgb) refuse("--background: \"" + value + "\" is not sky, transparent or a colour like '#20242c'");
    const auto channel = [&](int shift) { return std::to_string((*rgb >> shift & 255) / 255.0); };
    return channel(16) + "," + channel(8) + "," + channel(0);
}

Quality parse_quality(const std::string& value) {
    return static_cast<Quality>(parse_choice("--quality", value, {"fast", "high", "reference"}));
}

Projection parse_projection(const std::string& value) {
    constexpr std::array choices{Projection::perspective, Projection::equirectangular, Projection::fisheye};
    return choices.at(parse_choice("--projection", value, {"perspective", "equirectangular", "fisheye"}));
}

UpAxis parse_up(const std::string& value) {
    return static_cast<UpAxis>(1 + parse_choice("--up", value, {"x", "y", "z", "-y"}));
}

Units parse_units(const std::string& value) {
    return static_cast<Units>(1 + parse_choice("--units", value, {"mm", "cm", "m", "in", "ft"}));
}

Channel parse_channel(const std::string& name) {
    return static_cast<Channel>(parse_choice(
        "--aov", name,
        {"depth", "normal", "position", "albedo", "id", "material", "uv", "motion", "class", "objects", "labels"}));
}

SetFormat parse_set_format(const std::string& name) {
    return static_cast<SetFormat>(parse_choice("--annotations", name, {"coco", "bop", "yolo"}));
}

std::vector<std::string> parse_names(const std::string& option, const std::string& value) {
    std::vector<std::string> names;
    for (const auto part : std::views::split(value, ',')) {
        std::string name(std::from_range, part);
        name.erase(name.find_last_not_of(' ') + 1).erase(0, name.find_first_not_of(' '));
        if (name.empty() || std::ranges::contains(names, name)) break;
        names.push_back(std::move(name));
    }
    if (std::ssize(names) != std::ranges::count(value, ',') + 1)
        refuse(option + ": \"" + value + "\" is not a list of different names, such as cup,bowl");
    return names;
}

bool is_video(const std::filesystem::path& file) {
    return std::ranges::contains(std::array{".mp4", ".webm", ".gif"}, extension_of(file));
}

Output output_kind_of(const std::filesystem::path& file) {
    if (file.empty()) return Output::none;
    if (extension_of(file) == ".exr") return Output::linear;
    if (file == standard_output || is_video(file) ||
        std::ranges::contains(std::array{".png", ".jpg", ".jpeg", ".webp", ".tif", ".tiff"}, extension_of(file)))
        return Output::display;
    refuse(file.string() + ": the output's name must end in .png, .jpg, .webp, .tif, .exr, .mp4, .webm or .gif");
}

}  // namespace lambent::cli
