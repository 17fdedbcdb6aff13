#pragma once

#include "render/raster/solids.h"

namespace lambent {

struct ShadowHistory {
    Kept<gpu::Image> atlas;
    std::vector<OcclusionHistory> cascades;
};

// Draws every cascade of every sun into one atlas, unless the frame repeats the last.
SunShadows add_sun_shadows(FrameGraph& graph, const Rasterizer& raster, const View& camera, const Bounds& receivers,
                           ShadowHistory& history, const ShadowSettings& settings);

}  // namespace lambent
