// Opaque surfaces are stored first, and lit afterwards in compute.
#pragma once

#include "render/forward/forward.h"

namespace lambent {

// Leaves the prepass's images in the canvas, and returns the rest of the G-buffer.
Slots add_gbuffer(const FrameContext& frame, const CullRequest& camera, const Lights& lights, OcclusionHistory& history,
                  Canvas& canvas);
// Writes all of the canvas's colour. Surfaces whose layers the G-buffer cannot hold are left black, to be shaded
// forward.
void add_deferred_lighting(const FrameContext& frame, const View& view, const Lights& lights, const Slots& gbuffer,
                           const Canvas& canvas);

}  // namespace lambent
