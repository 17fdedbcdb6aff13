#pragma once

#include "render/lighting/lamps.h"
#include "render/lighting/records.h"

namespace lambent {

// The host's half of the assignment: the lamps whose outlines touch each block.
struct ClusterPlan {
    shader::ClusterGrid grid{};
    std::vector<shader::ClusterBlock> blocks;
    std::vector<std::uint32_t> block_lamps;
    std::vector<std::uint32_t> block_of_word;
};

// No cluster has a limit. Where the masks would grow too large, the tiles grow instead.
ClusterPlan plan_clusters(const View& view, std::span<const VisibleLamp> lamps, float greatest_depth);

// Adds "cluster_blocks", "block_lamps" and "cluster_masks" to slots that have "lighting" and "lamps".
void add_lamp_assignment(FrameGraph& graph, const View& view, const ClusterPlan& plan, Slots& slots);

}  // namespace lambent
