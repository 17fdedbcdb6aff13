// Square tiles in a square atlas. All sides are powers of two.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "lambent/math.h"

namespace lambent {

inline constexpr std::uint32_t least_tile_side = 32;

// Tiles of one size.
struct TileRequest {
    std::uint32_t side = 0;
    std::uint32_t count = 0;
    std::vector<glm::uvec2> corners;  // where they are, if they have a place already
};

// The requests are in order of importance. Halves them in turn from the last, round after round, until they fit, and
// drops from the end what does not fit even at the least side. Returns the side of the smallest atlas that holds them.
std::uint32_t shrink_to_fit(std::vector<TileRequest>& requests, std::uint32_t greatest_atlas_side);

// Gives corners to those that have none. The others move only if there is no other way.
void place_tiles(std::span<TileRequest> requests, std::uint32_t atlas_side);

}  // namespace lambent
