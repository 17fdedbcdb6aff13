// The manual's examples, and a folder with stand-ins for the files that they name.
#pragma once

#include "support/folder.h"

namespace lambent::test {

struct Example {
    std::string page;  // its name, with no extension
    std::string text;
};

// The fenced blocks whose language starts so, in the README and the docs.
std::vector<Example> examples_in(std::string_view language);

void write_stand_ins(const Folder& folder);

}  // namespace lambent::test
