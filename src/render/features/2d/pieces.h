// The things that a 2D scene draws, and the quads that they come to in a view.
#pragma once

#include "render/base/view/view.h"
#include "render/raster/quads/glyph_atlas.h"
#include "render/raster/quads/quad_list.h"
#include "scene/2d/content.h"

namespace lambent {

// A material and its atlas.
struct Style2d {
    MaterialTable::Entry* material = nullptr;
    Frames frames;
    bool is_pixel_art = false;
    bool repeats = false;  // its UVs may run over the edges
    std::size_t users = 0;
};

// One component of one entity. A tile map, lines and points are read from the scene as they are drawn.
struct Piece2d {
    struct Tiles {};
    struct Triangles {
        std::vector<Vec2> points;
        std::vector<glm::uvec3> corners;
    };
    struct Strokes {};
    struct Dots {};
    struct Text {
        TextBlock block;
        float em = 0.0f;
    };
    // An entity's pieces are drawn in this order.
    using Shape = std::variant<Tiles, Triangles, Sprite, Strokes, Dots, Text>;

    Entity entity;
    std::uint64_t birth = 0;
    int layer = 0;
    DVec3 origin{0.0};
    glm::mat2x3 axes{1.0f};
    Area box;  // that it stays in, in its plane; a sprite's and a tile map's follow their frames instead
    Style2d* style = nullptr;
    glm::uvec2 color{0};
    Shape shape;
};

// Of the pieces that are in view. In a view in pixels, pixel art keeps to whole pixels, and with `snaps_all` so does
// the rest.
QuadList list_pieces(gpu::Device& device, const Scene& world, const View& view, std::span<const Piece2d* const> pieces,
                     GlyphAtlas& glyphs, bool snaps_all);

}  // namespace lambent
