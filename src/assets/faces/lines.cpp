#include "assets/faces/lines.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <utility>

namespace lambent {
namespace {

constexpr auto is_blank = [](char letter) { return static_cast<unsigned char>(letter) <= ' '; };
// The last two make up a no-break space, which comes with text that is pasted from a page.
constexpr auto parts_words = [](char letter) {
    return is_blank(letter) || letter == '\\' || letter == '\xC2' || letter == '\xA0';
};

std::string_view trimmed(std::string_view words) {
    while (!words.empty() && is_blank(words.front())) words.remove_prefix(1);
    while (!words.empty() && is_blank(words.back())) words.remove_suffix(1);
    return words;
}

}  // namespace

std::optional<double> number_from(std::string_view digits) {
    if (digits.starts_with('+')) digits.remove_prefix(1);
    double value = 0.0;
    const auto [end, error] = std::from_chars(digits.begin(), digits.end(), value);
    if (error != std::errc()) return std::nullopt;
    if (end == digits.end()) return value;
    // Microsoft's library once wrote "1.#QNAN" and the like, and some exporters follow their user's locale.
    if (*end == '#' && end[-1] == '.') return std::nan("");
    if (*end != ',' || digits.contains('.')) return std::nullopt;
    return number_from(std::string(digits).replace(end - digits.begin(), 1, "."));
}

bool LineReader::advance() {
    const std::string_view before = after_;
    do {
        skipped_ = before.substr(0, before.size() - after_.size());
        if (after_.empty()) return false;
        const char* start = after_.data();
        do {
            const auto* end =
                std::ranges::find_if(after_, [](char letter) { return letter == '\n' || letter == '\r'; });
            after_ = {end, after_.end()};
            line_ = {start, end};
            while (!line_.empty() && is_blank(line_.front())) line_.remove_prefix(1);
            start = line_.data();
            after_.remove_prefix(after_.starts_with("\r\n") ? 2 : after_.empty() ? 0 : 1);
        } while (backslash_ == joins_lines && line_.ends_with('\\') && !line_.starts_with('#') && !after_.empty());
    } while (line_.empty() || line_.starts_with('#'));
    return true;
}

std::size_t LineReader::line_number() const {
    const std::string_view before(all_.begin(), line_.begin());
    return 1 + std::max(std::ranges::count(before, '\n'), std::ranges::count(before, '\r'));
}

std::string_view LineReader::word() {
    const auto* start = std::ranges::find_if_not(line_, parts_words);
    if (start != line_.end() && *start == '#') start = line_.end();
    const auto* end = std::find_if(start, line_.end(), parts_words);
    line_ = {end, line_.end()};
    return {start, end};
}

std::optional<double> LineReader::maybe_number() {
    const std::string_view before = line_;
    const std::optional<double> value = number_from(word());
    if (!value) line_ = before;
    return value;
}

double LineReader::number() {
    if (const std::optional<double> value = maybe_number()) return *value;
    const std::string_view other = word();
    if (other.empty() || other.end() == all_.end()) fail("a number is missing; the file may be truncated");
    fail("\"{}\" is not a number", other.substr(0, 40));
}

std::string_view LineReader::name() {
    std::string_view rest = std::exchange(line_, line_.substr(line_.size()));
    rest = trimmed(rest.substr(0, std::min(rest.find(" # "), rest.find("\t# "))));
    const bool is_quoted = rest.size() > 1 && rest.starts_with('"') && rest.find('"', 1) == rest.size() - 1;
    return is_quoted ? rest.substr(1, rest.size() - 2) : rest;
}

}  // namespace lambent
