#pragma once

#include <functional>

#include "runtime/scripts/machine.h"

namespace lambent::lua {

// Opens the parts of Lua's own libraries that reach nothing outside it, and that the machine can always stop.
void open_sandbox(Machine& machine);

struct Search {
    std::string_view subject;
    std::string_view pattern;
    std::size_t start = 0;
    std::size_t matches = 1;  // at most
    bool is_plain = false;
    bool can_anchor = true;
};

// Lua matches patterns in C, where nothing can interrupt it, and a short one can take for ever. This takes the same
// steps first, and calls `tick` now and then, which may throw. It gives the number of matches.
std::size_t rehearse(const Search& search, const std::function<void()>& tick);

}  // namespace lambent::lua
