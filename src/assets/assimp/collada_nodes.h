#pragma once

#include <string_view>

namespace lambent {

// Assimp unfolds a Collada file's nodes by recursion, with no check. This throws if that would not end well.
void check_collada_nodes(std::string_view file);

}  // namespace lambent
