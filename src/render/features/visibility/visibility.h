// A visibility buffer (Burns and Hunt 2013). The rasteriser only notes each pixel's triangle, and a compute pass shades
// every pixel once. No lane is wasted at a triangle's edges, so it wins where triangles are small.
#pragma once

#include "render/raster/solids.h"

namespace lambent {

struct VisibleTriangles {
    Solids solids;
    ImageId triangles;
};

// For whole meshes of triangles, with no cuts and no users' shaders. The device must have primitive ids.
VisibleTriangles add_visibility_buffer(FrameGraph& graph, const Rasterizer& raster, const CullRequest& camera,
                                       OcclusionHistory& history, bool writes_thin);

// It stores no lobes for later light.
LitSolids add_visibility_shading(FrameGraph& graph, const SceneResources& scene, const FrameInfo& frame,
                                 const View& view, const Lighting& lighting, ImageId triangles);

}  // namespace lambent
