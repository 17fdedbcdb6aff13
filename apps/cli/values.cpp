#include "values.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <ranges>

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
    if (value == "fast") return Quality::fast;
    if (value == "high") return Quality::high;
    if (value == "reference") return Quality::reference;
    refuse("--quality: \"" + value + "\" is not fast, high or reference");
}

Channel parse_channel(const std::string& name) {
    constexpr std::array names{"depth", "normal", "position", "albedo", "id", "material", "uv", "motion"};
    if (const auto* found = std::ranges::find(names, name); found != names.end())
        return static_cast<Channel>(found - names.begin());
    refuse("--aov: \"" + name + "\" is not depth, normal, position, albedo, id, material, uv, motion or objects");
}

std::string extension_of(const std::filesystem::path& file) {
    std::string extension = file.extension().string();
    for (char& letter : extension) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    return extension;
}

bool is_video(const std::filesystem::path& file) {
    return std::ranges::contains(std::array{".mp4", ".webm", ".gif"}, extension_of(file));
}

Output output_kind_of(const std::filesystem::path& file) {
    if (file.empty()) return Output::none;
    if (extension_of(file) == ".exr") return Output::linear;
    if (is_video(file) || std::ranges::contains(std::array{".png", ".jpg", ".jpeg", ".webp"}, extension_of(file)))
        return Output::display;
    refuse(file.string() + ": the output's name must end in .png, .jpg, .webp, .exr, .mp4, .webm or .gif");
}

}  // namespace lambent::cli
