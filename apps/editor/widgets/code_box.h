#pragma once

#include <set>
#include <string>

namespace lambent::editor {

// A text box for GLSL or Lua that fills its room, with line numbers and colours. It keeps no history.
struct CodeBox {
    bool is_lua = false;
    bool is_read_only = false;
    std::set<int> faulty_lines;  // from 1
    int wanted_line = -1;        // it takes the keyboard and goes there; with 0 it stays where it was

    // Returns whether the user changed the code.
    bool draw(const char* id, std::string& code, float height);
    bool is_active = false;
};

}  // namespace lambent::editor
