// The passes that shade meshes as they draw them.
#pragma once

#include "render/geometry/sorted.h"
#include "render/lighting/lights.h"

namespace lambent {

// A view's images, and what has been drawn into them.
struct Canvas {
    ImageId color;
    ImageId depth;
    std::vector<DrawList> solids;

    RenderTarget target() const { return {color, depth}; }
};

// Draws the opaque and the masked meshes.
Canvas add_opaque(const FrameContext& frame, const CullRequest& camera, const Lights& lights,
                  OcclusionHistory& history);
// The backdrop is what transmissive meshes show.
void add_transparent(const FrameContext& frame, const CullRequest& camera, const Lights& lights,
                     std::span<const SortedInstance> instances, const Slot& backdrop, const Canvas& canvas);
// For the wireframe view modes.
void add_edges(const FrameContext& frame, const CullRequest& camera, const Lights& lights,
               std::span<const SortedInstance> instances, const Slot& backdrop, const Canvas& canvas);

// Only the main view has a mode.
inline ViewMode mode_of(const FrameContext& frame, const View& view) {
    return view.role == ViewRole::main ? frame.settings.view : ViewMode::lit;
}

}  // namespace lambent
