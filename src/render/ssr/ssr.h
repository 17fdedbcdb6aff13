// Screen-space reflections.
#pragma once

#include "render/prepass/canvas.h"

namespace lambent {

// Returns the canvas's colour, with what the picture shows in place of the sky's and the probes' reflections.
ImageId add_ssr(const FrameContext& frame, const View& view, const Canvas& canvas);

}  // namespace lambent
