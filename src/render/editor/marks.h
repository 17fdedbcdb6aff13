// What the editor lays over a picture, and how it finds what a pixel shows.
#pragma once

#include <set>

#include "render/editor/pick.h"
#include "render/frame_context.h"
#include "render/present/readback.h"
#include "render/view/view.h"

namespace lambent {

// Encoded and premultiplied. The grid lies in XZ, or in XY for a view in pixels.
ImageId add_marks(const FrameContext& frame, const View& view, bool has_grid, const std::set<Entity>& outlined);

// Draws a few pixels around one, so that it finds just what is seen: cuts, cut-outs, lines and displaced vertices too.
class Picker {
public:
    void add(const FrameContext& frame, const View& whole, const Vec2& pixel);
    // Once the frame has run.
    Pick result() const;

private:
    View view_;
    std::vector<Pick> drawn_;
    Readback readback_;
};

}  // namespace lambent
