// The meshes that the host culls, and puts in order: transparent ones, and caps.
#pragma once

#include "render/raster/culling.h"

namespace lambent {

// Those of the batches that are in the frustum.
std::vector<SortedInstance> cull_instances(const Rasterizer& raster, const CullRequest& request,
                                           std::span<const Batches::Batch* const> batches);
// By coverage, and then from far to near.
void sort_instances(std::vector<SortedInstance>& instances);
// Draws them in the order given.
DrawList list_instances(FrameGraph& graph, const Rasterizer& raster, const CullRequest& request,
                        std::span<const SortedInstance> instances);

}  // namespace lambent
