// A shader's text as tokens, with its includes in their places.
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

// An empty file is no error: that is how a new one starts.
std::string read_source(const std::filesystem::path& file);

// Of files[0], whose text is given. Adds every file that it looks for, found or not, and reads each once.
std::vector<Token> read_tokens(std::string_view contents, const std::filesystem::path& project, Files& files);

}  // namespace lambent
