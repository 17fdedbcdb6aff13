// Puts includes in their places, and drops what conditions switch off. Macros are left to the compiler.
#pragma once

#include "assets/shader/tokens.h"
#include "lambent/shader.h"

namespace lambent {

// An empty file is no error: that is how a new one starts.
std::string read_source(const std::filesystem::path& file);
// As load_shader, for a text that stands for the file's.
Asset<Shader> parse_shader(std::string_view contents, const std::filesystem::path& file,
                           const std::filesystem::path& project);

// Of files[0], whose text is given. Adds every file that it looks for, found or not, and reads each once.
std::vector<Token> read_tokens(std::string_view contents, const std::filesystem::path& project, Files& files);

}  // namespace lambent
