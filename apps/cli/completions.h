#pragma once

#include <map>
#include <span>
#include <string>

namespace lambent::cli {

// For each command, its options and the form of each one's value, such as "sky|transparent|#rrggbb".
using Grammar = std::map<std::string, std::map<std::string, std::string>>;

// Prints what the last of the words could become, for the shells' scripts in completions/. Nothing means a file.
void print_completions(const Grammar& grammar, std::span<char*> words);

}  // namespace lambent::cli
