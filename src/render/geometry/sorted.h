// Draws the transmissive meshes of a view and then the blended ones, each from far to near.
#pragma once

#include "render/geometry/culling.h"
#include "render/geometry/program.h"

namespace lambent {

struct SortedInstance {
    const Batches::Batch* batch = nullptr;
    std::uint32_t slot = 0;
    std::uint32_t level = 0;
    float depth = 0.0f;
};

// Those in the frustum, in the order of drawing.
std::vector<SortedInstance> sort_instances(const FrameContext& frame, const CullRequest& request);
void add_sorted(const FrameContext& frame, const CullRequest& request, std::span<const SortedInstance> instances,
                const RenderTarget& target, const Program& program);

}  // namespace lambent
