// The passes that shade meshes as they draw them.
#pragma once

#include "render/geometry/sorted.h"
#include "render/lighting/lights.h"

namespace lambent {

// Makes the view's colour and depth, and draws the opaque and the masked meshes into them.
RenderTarget add_opaque(const FrameContext& frame, const CullRequest& camera, const Lights& lights,
                        OcclusionHistory& history);
// The backdrop is what transmissive meshes show.
void add_transparent(const FrameContext& frame, const CullRequest& camera, const Lights& lights,
                     std::span<const SortedInstance> instances, const Slot& backdrop, const RenderTarget& target);

}  // namespace lambent
