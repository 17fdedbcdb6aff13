#include "core/text.h"

#include <algorithm>
#include <cctype>
#include <cstdio>
#include <mutex>
#include <numeric>
#include <utility>
#include <vector>

#include "core/observer.h"

namespace lambent {
namespace {

std::mutex warning_mutex;
std::function<void(std::string_view)> warning_handler;

std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::ranges::iota(row, 0uz);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            diagonal = std::exchange(row[j], std::min({row[j] + 1, row[j - 1] + 1, diagonal + (letter != b[j - 1])}));
        }
    }
    return row.back();
}

}  // namespace

std::string format_erased(std::string_view pattern, std::format_args arguments) {
    return std::vformat(pattern, arguments);
}

void set_warning_handler(std::function<void(std::string_view)> handler) {
    const std::scoped_lock lock(warning_mutex);
    warning_handler = std::move(handler);
}

void warn(std::string_view message) {
    if (notify(&Observer::on_warning, message)) return;
    const std::scoped_lock lock(warning_mutex);
    if (warning_handler) {
        warning_handler(message);
    } else {
        std::fputs(text("lambent: warning: {}\n", message).c_str(), stderr);
    }
}

std::string lowercase(std::string_view words) {
    std::string lower(words);
    for (char& letter : lower) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    return lower;
}

std::string_view nearest_word(std::string_view word, std::span<const std::string> candidates) {
    const auto nearest =
        std::ranges::min_element(candidates, {}, [&](const std::string& other) { return edit_distance(word, other); });
    return nearest == candidates.end() ? std::string_view() : *nearest;
}

}  // namespace lambent
