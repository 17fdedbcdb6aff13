// What the editor lays over a picture, and how to find what a pixel shows.
#pragma once

#include <set>

#include "render/base/readback.h"
#include "render/base/view/view.h"
#include "render/raster/rasterizer.h"

namespace lambent {

// Encoded and premultiplied. The grid lies in XZ, or in XY for a view in pixels.
ImageId add_marks(FrameGraph& graph, const Rasterizer& raster, const View& view, bool has_grid,
                  const std::set<Entity>& outlined);

// Draws a picture over a chequerboard with cells of so many pixels, and under any marks.
void add_viewport(FrameGraph& graph, ImageId picture, std::optional<ImageId> marks, std::uint32_t cell, ImageId target);

// Draws a few pixels around one, so that it finds just what is seen: CSG cuts, cut-outs, lines and displaced vertices
// too.
class Picker {
public:
    void add(FrameGraph& graph, const Rasterizer& raster, const View& whole, const Vec2& pixel);
    // Once the frame has run.
    Pick result() const;

private:
    View view_;
    std::vector<SlotOwner> drawn_;
    Readback readback_;
};

}  // namespace lambent
