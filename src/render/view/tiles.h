// Pictures that are too large to draw in one piece. Tiles overlap, and fade into each other where they do.
#pragma once

#include "gpu/device.h"

namespace lambent {

class Tiling {
public:
    Tiling() = default;
    // What is drawn for the picture may be larger than it, behind a lens.
    Tiling(Size picture, Size drawn, const Settings& settings, const gpu::Capabilities& device);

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

// Lets rays do the work of the effects that search the whole screen.
void suit_to_tiles(Settings& settings);

}  // namespace lambent
