// Draws the opaque and the masked meshes of a view, with their caps.
#pragma once

#include "render/geometry/culling.h"
#include "render/geometry/program.h"

namespace lambent {

// Which instances a view saw last. It only orders the work, so nothing goes wrong when it is out of date.
struct OcclusionHistory {
    Kept<gpu::Buffer> seen;
    bool is_written = false;
};

// Returns the lists that it drew, for a later pass to draw again. With no history it culls to the frustum alone.
std::vector<DrawList> add_solids(const FrameContext& frame, const CullRequest& request, OcclusionHistory* history,
                                 RenderTarget target, const Program& program);
void add_draws(const FrameContext& frame, const DrawList& list, RenderTarget target, const Program& program);

}  // namespace lambent
