#pragma once

#include "render/geometry/solids.h"

namespace lambent {

// A view's images, and what has been drawn into them. One that no pass writes takes no memory.
struct Canvas {
    Canvas(const FrameContext& frame, Size size)
        : color(frame.graph.create_image("color", {size, frame.color_format})),
          depth(frame.graph.create_image("depth", {size, gpu::Format::depth32})),
          thin(frame.graph.create_image("thin g-buffer", {size, gpu::Format::rgba16f})) {}

    ImageId color;
    ImageId depth;
    ImageId thin;
    std::vector<DrawList> solids;

    RenderTarget target() const { return {{color}, depth}; }
};

}  // namespace lambent
