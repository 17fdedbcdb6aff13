// UDIM textures have an image for each unit square of UV space. Its name holds 1001 + floor(u) + 10 floor(v).
#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "lambent/texture.h"

namespace lambent {

// By their numbers, less 1001.
using UdimTiles = std::map<std::uint32_t, Image>;

// Whether the name has a mark for the number, such as <UDIM>.
bool is_udim(const std::string& reference);
// Throws if there is none.
UdimTiles read_udim_tiles(const std::filesystem::path& model, const std::string& reference);

// The columns and rows that the tiles take.
glm::uvec2 grid_of(const UdimTiles& tiles);
// The tiles side by side, each where its square is. They are scaled down if the whole would be too large a texture.
Image join_tiles(const UdimTiles& tiles, glm::uvec2 grid);
// Has the texture span that many squares with its one image.
void spread_over(glm::uvec2 grid, Texture& texture);

}  // namespace lambent
