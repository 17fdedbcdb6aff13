// The device decides what a view draws, and writes the draws.
#pragma once

#include "render/frame_context.h"
#include "render/view/view.h"

namespace lambent {

struct CullRequest {
    View view;
    std::vector<Vec4> planes;  // in its relative space; what lies outside any of them is not drawn
    bool culls_back_faces = false;
};

// The farthest depths of a view, over ever larger tiles.
struct DepthPyramid {
    BufferId depths;
    shader::Pyramid shape{};
};

// One half of two-phase occlusion culling (Haar and Aaltonen 2015).
struct OcclusionPhase {
    BufferId seen;  // which instances the last frame found visible; the late phase brings it up to date
    bool has_history = false;
    std::optional<DepthPyramid> pyramid;  // of what the early phase drew; none in the early phase
};

struct DrawList {
    Slots slots;  // all that drawing it reads
    BufferId draws;
    bool is_shadow = false;
    std::vector<shader::Group> groups;
    // On the compute path: the meshlets' commands, and how many each group has.
    std::optional<std::pair<BufferId, BufferId>> meshlets;
};

DepthPyramid add_depth_pyramid(FrameGraph& graph, const View& view, ImageId depth, glm::uvec2 corner);
// Covers the opaque and the masked batches.
DrawList add_culling(const FrameContext& frame, const CullRequest& request, const std::optional<OcclusionPhase>& phase);

}  // namespace lambent
