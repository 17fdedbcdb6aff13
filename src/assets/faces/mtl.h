#pragma once

#include "assets/paint.h"

namespace lambent {

// Reads a Wavefront material library. A line that makes no sense is left out, with a warning.
std::vector<Paint> read_mtl(const std::filesystem::path& file);

}  // namespace lambent
