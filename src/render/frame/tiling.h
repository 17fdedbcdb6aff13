// Pictures that are too large to draw in one piece. Tiles overlap, and fade into each other where they do.
#pragma once

#include "render/base/view/lens.h"

namespace lambent {

// What is drawn at one time: a whole picture, a tile of it, a small preview of one that has tiles, or of any of these,
// one face of a panorama.
struct Piece {
    LensView picture;
    gpu::Rect area;  // of the picture
    View view;
    Size size;  // of the view, once TAA has scaled it up
    bool is_preview = false;
    std::size_t index = 0;  // among those that make up its area
    std::size_t count = 1;
};

// Those that make up a part of a picture. Their views are drawn at a share of their size.
std::vector<Piece> pieces_of(const LensView& picture, const gpu::Rect& area, float scale);

inline constexpr std::uint32_t preview_side = 2048;

class Tiling {
public:
    Tiling() = default;
    // With a side of 0 it is one piece. Tiles overlap by enough for filters, and for a blur of that radius.
    Tiling(Size picture, std::uint32_t side, float blur);
    // The nearest side that tiles can have, upwards.
    static std::uint32_t rounded_side(std::uint32_t wanted);

    // Row by row, with their margins.
    std::span<const gpu::Rect> tiles() const { return tiles_; }
    bool is_split() const { return tiles_.size() > 1; }

    // The tiles must come in their order.
    template <class Pixel>
    void paste(std::span<const Pixel> tile, const gpu::Rect& area, Pixels<Pixel>& picture) const;

private:
    Size size_;
    std::uint32_t guard_ = 0;  // the pixels at a tile's edge that miss what lies beyond it
    std::vector<gpu::Rect> tiles_;
};

}  // namespace lambent
