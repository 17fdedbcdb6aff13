// Opaque surfaces are stored first, and lit afterwards in compute.
#pragma once

#include "render/raster/solids.h"

namespace lambent {

struct StoredSurfaces {
    Solids solids;
    std::array<ImageId, 2> materials;  // the rest of the G-buffer
};

StoredSurfaces add_gbuffer(FrameGraph& graph, const Rasterizer& raster, const CullRequest& camera,
                           const Lighting& lighting, OcclusionHistory& history);

// Surfaces whose material layers the G-buffer cannot hold are left black, to be shaded forward.
LitSolids add_deferred_lighting(FrameGraph& graph, const SceneResources& scene, const FrameInfo& frame,
                                const View& view, const Lighting& lighting, const StoredSurfaces& surfaces);

}  // namespace lambent
