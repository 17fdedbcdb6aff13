#include "assets/udim.h"

#include <algorithm>
#include <ranges>

#include "assets/images/codecs.h"
#include "assets/images/mipmaps.h"
#include "assets/model_files.h"
#include "core/parallel.h"
#include "core/text.h"

namespace lambent {
namespace {

constexpr std::uint32_t columns = 10;
constexpr std::uint32_t most_tiles = 100;
constexpr std::uint32_t widest_whole = 16384;

glm::uvec2 square_of(std::uint32_t tile) {
    return {tile % columns, tile / columns};
}

// As Mari, Houdini, and Blender and Mudbox write them.
std::string name_of_tile(std::string reference, std::uint32_t tile) {
    const std::string number = std::to_string(1001 + tile);
    const std::pair<std::string_view, std::string> marks[] = {
        {"<udim>", number},
        {"%(udim)d", number},
        {"<uvtile>", text("u{}_v{}", square_of(tile).x + 1, square_of(tile).y + 1)}};
    for (const auto& [mark, filling] : marks) {
        if (const std::size_t at = lowercase(reference).rfind(mark); at != std::string::npos)
            return reference.replace(at, mark.size(), filling);
    }
    return reference;
}

}  // namespace

bool is_udim(const std::string& reference) {
    return name_of_tile(reference, 0) != reference;
}

UdimTiles read_udim_tiles(const std::filesystem::path& model, const std::string& reference) {
    std::vector<std::pair<std::uint32_t, std::filesystem::path>> files;
    for (std::uint32_t tile = 0; tile < most_tiles; ++tile) {
        const std::string name = name_of_tile(reference, tile);
        // The others lie beside the first.
        const auto found = files.empty()
                               ? find_model_file(model, name)
                               : find_file(files[0].second.parent_path(), name.substr(name.find_last_of("/\\") + 1));
        if (found) files.emplace_back(tile, *found);
    }
    if (files.empty()) throw Error(why_missing(model, reference));
    UdimTiles tiles;
    for (const std::uint32_t tile : std::views::keys(files)) tiles[tile];
    parallel_for(files.size(), [&](std::size_t index) {
        const auto& [tile, file] = files[index];
        tiles.at(tile) = within(file.filename().string(), [&] { return decode_image(read_file(file)); });
    });
    return tiles;
}

glm::uvec2 grid_of(const UdimTiles& tiles) {
    glm::uvec2 grid(1);
    for (const std::uint32_t tile : std::views::keys(tiles)) grid = max(grid, square_of(tile) + 1u);
    return grid;
}

Image join_tiles(const UdimTiles& tiles, glm::uvec2 grid) {
    glm::uvec2 side(1);
    for (const Image& tile : std::views::values(tiles)) side = max(side, glm::uvec2(tile.size.width, tile.size.height));
    side = min(side, widest_whole / grid);
    Image whole({grid.x * side.x, grid.y * side.y}, Rgba8(255));
    for (const auto& [number, tile] : tiles) {
        const Image fitted = resized(tile, {side.x, side.y});
        const glm::uvec2 corner = side * glm::uvec2(square_of(number).x, grid.y - 1 - square_of(number).y);
        for (std::uint32_t y = 0; y < side.y; ++y)
            std::copy_n(&fitted.at(0, y), side.x, &whole.at(corner.x, corner.y + y));
    }
    return whole;
}

// A texture's v runs down, so the squares above the first lie at negative v.
void spread_over(glm::uvec2 grid, Texture& texture) {
    texture.offset = (texture.offset + Vec2(0, grid.y - 1)) / Vec2(grid);
    texture.scale /= Vec2(grid);
    texture.wrap_u = texture.wrap_v = Wrap::clamp;
}

}  // namespace lambent
