#pragma once

#include "core/files.h"

namespace lambent {

// Readies a file for Assimp, which stumbles over some spellings, and makes up what a short PLY or STL lacks.
// Throws if the file is not whole.
Bytes screen_for_assimp(Bytes contents, std::string_view extension);

}  // namespace lambent
