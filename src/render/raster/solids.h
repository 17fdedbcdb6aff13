// Draws the opaque and the masked meshes of a view, with their caps.
#pragma once

#include "render/base/gbuffer.h"
#include "render/raster/culling.h"
#include "render/raster/program.h"

namespace lambent {

// Which instances a view saw last. It only orders the work, so nothing goes wrong when it is out of date.
struct OcclusionHistory {
    Kept<gpu::Buffer> seen;
    bool is_written = false;
};

// A view's opaque surfaces, and the lists that drew them.
struct Solids {
    GBuffer gbuffer;
    std::vector<DrawList> lists;
};

struct LitSolids {
    ImageId color;
    StoredLobes lobes;
};

// These two make the images that a pass over the solids will fill.
GBuffer create_gbuffer(FrameGraph& graph, const Rasterizer& raster, const View& view, bool has_thin);
LitSolids create_lit_solids(FrameGraph& graph, const FrameInfo& frame, const View& view, const Lighting& lighting);

// Whether the view's thin G-buffer must say how surfaces have moved.
inline bool shows_motion(const Rasterizer& raster, const View& view) {
    return view.past_clip_from_relative && !raster.frame.repeats && raster.scene.gpu.has_motion();
}

// Returns the lists that it drew, for a later pass to draw again. With no history it culls to the frustum alone.
std::vector<DrawList> add_solids(FrameGraph& graph, const Rasterizer& raster, const CullRequest& request,
                                 OcclusionHistory* history, RenderTarget target, const Program& program);
void add_draws(FrameGraph& graph, const Rasterizer& raster, const DrawList& list, RenderTarget target,
               const Program& program);

}  // namespace lambent
