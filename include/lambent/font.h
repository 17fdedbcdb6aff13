#pragma once

#include "lambent/asset.h"

namespace lambent {

class Font;

// Reads TrueType or OpenType with outlines; of a collection, the first font.
Asset<Font> load_font(const std::filesystem::path& file);

}  // namespace lambent
