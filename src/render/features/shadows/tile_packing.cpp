#include "render/features/shadows/tile_packing.h"

#include <algorithm>
#include <glm/gtc/bitfield.hpp>
#include <ranges>

#include "core/math.h"

namespace lambent {
namespace {

std::uint64_t area_of(const TileRequest& request) {
    return request.count * square<std::uint64_t>(request.side);
}

// Along a Z curve through the cells of the atlas, a tile is one aligned run.
bool try_to_place(std::span<TileRequest* const> largest_first, std::uint32_t atlas_side) {
    std::vector<std::uint8_t> taken(square(atlas_side / least_tile_side));
    const auto run_at = [&](std::uint32_t cell, const TileRequest& request) {
        return std::span(taken).subspan(cell, square(request.side / least_tile_side));
    };
    for (const TileRequest* request : largest_first) {
        for (const glm::uvec2& corner : request->corners)
            std::ranges::fill(run_at(glm::bitfieldInterleave(glm::u16vec2(corner / least_tile_side)), *request), 1);
    }
    for (TileRequest* request : largest_first) {
        for (std::uint32_t cell = 0; request->corners.size() < request->count;
             cell += square(request->side / least_tile_side)) {
            if (cell == taken.size()) return false;
            if (std::ranges::contains(run_at(cell, *request), 1)) continue;
            std::ranges::fill(run_at(cell, *request), 1);
            request->corners.push_back(least_tile_side * glm::uvec2(glm::bitfieldDeinterleave(cell)));
        }
    }
    return true;
}

}  // namespace

std::uint32_t shrink_to_fit(std::vector<TileRequest>& requests, std::uint32_t greatest_atlas_side) {
    std::uint64_t area = 0;
    for (const TileRequest& request : requests) area += area_of(request);
    const auto is_over = [&] { return area > square<std::uint64_t>(greatest_atlas_side); };
    for (std::uint64_t before = 0; is_over() && area != before;) {
        before = area;
        for (TileRequest& request : std::views::reverse(requests)) {
            if (!is_over() || request.side == least_tile_side) continue;
            area -= area_of(request) / 4 * 3;
            request.side /= 2;
        }
    }
    for (; is_over(); requests.pop_back()) area -= area_of(requests.back());

    std::uint32_t side = least_tile_side;
    while (square<std::uint64_t>(side) < area) side *= 2;
    return side;
}

void place_tiles(std::span<TileRequest> requests, std::uint32_t atlas_side) {
    std::vector<TileRequest*> largest_first;
    for (TileRequest& request : requests) largest_first.push_back(&request);
    std::ranges::stable_sort(largest_first, std::greater(), &TileRequest::side);
    if (try_to_place(largest_first, atlas_side)) return;
    // From empty, largest first leaves no gaps.
    for (TileRequest& request : requests) request.corners.clear();
    try_to_place(largest_first, atlas_side);
}

}  // namespace lambent
