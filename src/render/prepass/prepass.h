#pragma once

#include "render/prepass/canvas.h"

namespace lambent {

// Draws the depth of the opaque and the masked meshes, and perhaps the thin G-buffer.
void add_prepass(const FrameContext& frame, const CullRequest& camera, OcclusionHistory& history, Canvas& canvas,
                 bool writes_thin);

}  // namespace lambent
