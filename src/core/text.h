// Messages: formatting, failing and warning.
#pragma once

#include <format>
#include <span>
#include <string>
#include <string_view>

#include "lambent/error.h"

namespace lambent {

// std::vformat, instantiated once: inline, it adds seconds to each file that formats.
std::string format_erased(std::string_view pattern, std::format_args arguments);

template <class... Arguments>
std::string text(std::format_string<const Arguments&...> pattern, const Arguments&... arguments) {
    return format_erased(pattern.get(), std::make_format_args(arguments...));
}

template <class... Arguments>
[[noreturn]] void fail(std::format_string<const Arguments&...> pattern, const Arguments&... arguments) {
    throw Error(text<Arguments...>(pattern, arguments...));
}

// Runs the work, and puts "place: " before the message of an Error that it throws.
template <class Work>
decltype(auto) within(std::string_view place, Work&& work) {
    try {
        return std::forward<Work>(work)();
    } catch (const Error& error) {
        throw Error(text("{}: {}", place, error.what()), error.kind());
    }
}

void warn(std::string_view message);

std::string lowercase(std::string_view words);

template <class Words>
std::string join(const Words& words, std::string_view separator = ", ") {
    std::string joined;
    for (const auto& word : words) joined.append(joined.empty() ? "" : separator).append(word);
    return joined;
}

// The candidate that is the fewest edits away from a mistyped word.
std::string_view nearest_word(std::string_view word, std::span<const std::string> candidates);

}  // namespace lambent
