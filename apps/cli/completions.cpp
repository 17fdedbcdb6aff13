#include "completions.h"

#include <algorithm>
#include <cstdio>
#include <ranges>

#include "assets/formats.h"
#include "core/files.h"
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

// The inputs that a word could become. Where it could become a folder too, all is left to the shell.
Words inputs_for(const std::filesystem::path& word) {
    Words inputs;
    std::error_code error;
    for (const auto& entry : std::filesystem::directory_iterator("." / word.parent_path(), error)) {
        const std::filesystem::path file = word.parent_path() / entry.path().filename();
        if (!file.native().starts_with(word.native())) continue;
        if (entry.is_directory(error)) return {};
        const std::string extension = extension_of(file);
        if (is_model_file(file) || extension == ".json" || extension == ".wmat" || extension == ".wshader")
            inputs.push_back(file.string());
    }
    std::ranges::sort(inputs);
    // The scripts do not quote what they are given.
    const auto is_plain = [](const std::string& name) {
        return name.find_first_of(" \t\n\"'\\$&()*;<>?[]`{}|!") == name.npos;
    };
    return std::ranges::all_of(inputs, is_plain) ? inputs : Words();
}

Words candidates(const Grammar& grammar, std::span<char*> words) {
    if (words.size() == 1) return {std::from_range, std::views::keys(grammar)};
    const auto command = grammar.find(words[0]);
    if (command == grammar.end()) return {};
    const auto& options = command->second;
    if (words.back()[0] == '-') return {std::from_range, std::views::keys(options)};
    const std::string previous = words[words.size() - 2];
    if (const auto before = options.find(previous); before != options.end()) return values_of(before->second);
    return previous.starts_with('-') || command->first == "shader" ? Words() : inputs_for(words.back());
}

}  // namespace

void print_completions(const Grammar& grammar, std::span<char*> words) {
    if (words.empty()) return;
    for (const std::string& word : candidates(grammar, words)) {
        if (word.starts_with(words.back())) std::puts(word.c_str());
    }
}

}  // namespace lambent::cli
