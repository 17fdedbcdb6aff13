// Live CSG. A cut surface is clipped as it is drawn. Its caps are found at each pixel, where a cutter's wall lies
// between a front face of the solid and a back one.
#pragma once

#include "render/raster/culling.h"

namespace lambent {

// Gives a view its cutters and its caps, and lists the faces that those need. The corner is the view's in its target.
CullRequest with_cuts(FrameGraph& graph, const Rasterizer& raster, CullRequest request, glm::uvec2 corner = {});

}  // namespace lambent
