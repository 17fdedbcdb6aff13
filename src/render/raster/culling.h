// What a view draws. For most meshes the device decides that, and writes the draws.
#pragma once

#include "render/base/view/view.h"
#include "render/raster/rasterizer.h"
#include "render/raster/records.h"

namespace lambent {

struct SortedInstance {
    const Batches::Batch* batch = nullptr;
    std::uint32_t slot = 0;
    std::uint32_t level = 0;
    float depth = 0.0f;
};

// What a view needs to draw cut meshes.
struct ViewCuts {
    Slots slots;
    std::vector<SortedInstance> caps;
    gpu::Rect region;  // of the target, that holds them all
};

struct CullRequest {
    View view;
    std::vector<Vec4> planes;  // in its relative space; what lies outside any of them is not drawn
    bool culls_back_faces = false;
    ViewCuts cuts;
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

// Neighbouring commands that the host wrote, and that share a state.
struct DrawRun {
    DrawState state;
    gpu::IndirectCommands commands;
    bool culls_back_faces = false;
};

// It has either groups or runs.
struct DrawList {
    Slots slots;  // all that drawing it reads, but for the view
    Slot view;
    BufferId draws;
    bool is_shadow = false;
    std::vector<shader::Group> groups;
    // On the compute path: the meshlets' commands, and how many each group has.
    std::optional<std::pair<BufferId, BufferId>> meshlets;
    std::vector<DrawRun> runs;
    std::optional<gpu::Rect> scissor;
};

DepthPyramid add_depth_pyramid(FrameGraph& graph, const View& view, ImageId depth, glm::uvec2 corner);
// Covers the opaque and the masked batches.
DrawList add_culling(FrameGraph& graph, const Rasterizer& raster, const CullRequest& request,
                     const std::optional<OcclusionPhase>& phase);

}  // namespace lambent
