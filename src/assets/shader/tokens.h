// A shader's text as tokens.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace lambent {

struct SourceLine {
    std::size_t file = 0;
    int line = 1;
};

struct Token {
    std::string text;
    SourceLine source;
    bool follows_space = false;
    bool starts_line = false;  // a line that ends in a backslash goes on
    bool in_directive = false;
    std::string comment;  // what follows // straight after it

    bool is_word() const;
    bool is_number() const;
    bool operator==(std::string_view other) const { return text == other; }
};

using Files = std::vector<std::filesystem::path>;

// "file:line".
std::string name_of(const SourceLine& source, const Files& files);

std::vector<Token> split_into_tokens(std::string_view rest, std::size_t file, const Files& files);

}  // namespace lambent
