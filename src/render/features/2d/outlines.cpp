#include "render/features/2d/outlines.h"

#include <algorithm>

#include "assets/polygon.h"
#include "core/math.h"

namespace lambent {
namespace {

constexpr int outline_chunk_side = 16;  // tiles

using Edges = std::vector<std::pair<Vec2, Vec2>>;

// The edges run anticlockwise around what is solid.
void add_part(Outlines& outlines, const Edges& edges, const glm::mat2& axes, bool is_one_sided) {
    if (edges.empty()) return;
    Outlines::Part& part = outlines.parts.emplace_back();
    std::vector<Vec2> ends;
    for (auto [from, to] : edges) {
        if (determinant(axes) < 0.0f) std::swap(from, to);
        part.segments.push_back({axes * from, axes * to, is_one_sided});
        ends.append_range(std::array{axes * from, axes * to});
    }
    part.box = box_around(ends);
}

Edges edges_along(std::vector<Vec2> points, bool is_closed) {
    if (signed_area(points) < 0.0) std::ranges::reverse(points);
    Edges edges;
    for (std::size_t i = 0; i + !is_closed < points.size(); ++i)
        edges.emplace_back(points[i], points[(i + 1) % points.size()]);
    return edges;
}

// Between the tiles that block and those that do not, with each straight run as one. In columns and rows.
template <class Blocks>
Edges edges_in_chunk(glm::ivec2 first, const Blocks& blocks) {
    // A tile's corners, anticlockwise as it is seen.
    constexpr glm::ivec2 corners[] = {{0, 0}, {0, 1}, {1, 1}, {1, 0}, {0, 0}};
    Edges edges;
    for (int i = 0; i < square(outline_chunk_side); ++i) {
        const glm::ivec2 tile(i % outline_chunk_side, i / outline_chunk_side);
        if (!blocks(first + tile)) continue;
        for (int side = 0; side < 4; ++side) {
            const glm::ivec2 along = corners[side + 1] - corners[side];
            const auto is_open = [&](glm::ivec2 at) {
                return at == clamp(at, 0, outline_chunk_side - 1) && blocks(first + at) &&
                       !blocks(first + at + glm::ivec2(-along.y, along.x));
            };
            if (!is_open(tile) || is_open(tile - along)) continue;
            glm::ivec2 end = tile;
            while (is_open(end)) end += along;
            edges.emplace_back(first + tile + corners[side], first + end + corners[side]);
        }
    }
    return edges;
}

void add_tiles(Outlines& outlines, const Tilemap& map, const Frames& frames, const Occluder& occluder,
               const glm::mat2& axes) {
    std::vector<char> is_solid(frames.count(), occluder.tiles.empty());
    for (const int tile : occluder.tiles) {
        if (tile < frames.count()) is_solid[tile] = true;
    }
    const auto blocks = [&](glm::ivec2 place) {
        const int tile = tile_at(map, place);
        return tile >= 0 && tile < frames.count() && is_solid[tile];
    };
    const Vec2 step = step_of(map, frames);
    for (int row = 0; row < divide_up<int>(map.tiles.size(), map.columns); row += outline_chunk_side) {
        for (int column = 0; column < map.columns; column += outline_chunk_side) {
            Edges edges = edges_in_chunk({column, row}, blocks);
            for (auto& edge : edges) edge = {step * edge.first, step * edge.second};
            add_part(outlines, edges, axes, occluder.lit_inside);
        }
    }
}

}  // namespace

Outlines outlines_of(const Scene& scene, Entity entity) {
    const Occluder& occluder = *scene.get<Occluder>(entity);
    const DMat4& world = scene.world_from_local(entity);
    const glm::mat2 axes(world);
    const auto frames_of = [&](Entity named) { return Frames(scene, material_owner(scene, entity, named)); };
    Outlines outlines{world[3]};
    std::vector<Vec2> points;
    if (!occluder.points.empty()) {
        points = occluder.points;
    } else if (const Polygon* polygon = scene.get<Polygon>(entity)) {
        points = polygon->points;
    } else if (const Sprite* sprite = scene.get<Sprite>(entity)) {
        const Frames frames = frames_of(sprite->material);
        points.assign_range(box_of(*sprite, frames[std::min(sprite->frame, frames.count() - 1)]).corners());
    } else if (const Tilemap* map = scene.get<Tilemap>(entity)) {
        add_tiles(outlines, *map, frames_of(map->material), occluder, axes);
    }
    add_part(outlines, edges_along(std::move(points), occluder.closed), axes, occluder.closed && occluder.lit_inside);
    return outlines;
}

}  // namespace lambent
