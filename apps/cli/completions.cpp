#include "completions.h"

#include <algorithm>
#include <cstdio>
#include <ranges>

#include "lambent/settings.h"

namespace lambent::cli {
namespace {

using Words = std::vector<std::string>;

// Of a form, the words that stand for themselves.
Words values_of(const std::string& form) {
    Words values;
    if (form == "KEY=VALUE") {
        for (const KeyDescription& setting : describe_settings()) values.push_back(setting.key + "=");
    }
    if (form.contains("FILE")) return values;
    for (const auto word : std::views::split(form, '|')) {
        if (!word.empty() && std::islower(word[0])) values.emplace_back(std::from_range, word);
    }
    return values;
}

Words candidates(const Grammar& grammar, std::span<char*> words) {
    if (words.size() == 1) return {std::from_range, std::views::keys(grammar)};
    const auto command = grammar.find(words[0]);
    if (command == grammar.end()) return {};
    const auto& options = command->second;
    if (words.back()[0] == '-') return {std::from_range, std::views::keys(options)};
    const auto before = options.find(words[words.size() - 2]);
    return before == options.end() ? Words() : values_of(before->second);
}

}  // namespace

void print_completions(const Grammar& grammar, std::span<char*> words) {
    if (words.empty()) return;
    for (const std::string& word : candidates(grammar, words)) {
        if (word.starts_with(words.back())) std::puts(word.c_str());
    }
}

}  // namespace lambent::cli
