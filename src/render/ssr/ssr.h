// Screen-space reflections.
#pragma once

#include "render/prepass/canvas.h"

namespace lambent {

// The pyramid that march.glsl follows rays through.
ImageId add_nearest_depths(FrameGraph& graph, std::string_view name, ImageId depth);
// Metres that a reflected ray is followed.
float marching_distance(const FrameContext& frame);

// Returns the canvas's colour, with what the picture shows in place of the sky's and the probes' reflections.
ImageId add_ssr(const FrameContext& frame, const View& view, const Canvas& canvas);

}  // namespace lambent
