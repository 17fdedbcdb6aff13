#pragma once

#include "render/shading/lights/lamps.h"
#include "render/shading/lights/records.h"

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

struct Clusters {
    gpu::BufferRange blocks;
    gpu::BufferRange block_lamps;
    std::optional<BufferId> masks;  // none if no lamp is in view
};

Clusters add_lamp_assignment(FrameGraph& graph, const View& view, const ClusterPlan& plan,
                             const shader::Lighting& lighting, const gpu::BufferRange& lamps);

}  // namespace lambent
