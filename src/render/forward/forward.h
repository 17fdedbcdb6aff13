// The passes that shade meshes as they draw them.
#pragma once

#include "render/lighting/lights.h"
#include "render/prepass/canvas.h"

namespace lambent {

Program forward_program(const FrameContext& frame, std::string_view name, const View& view, const Lights& lights);

// Draws the opaque and the masked meshes, where no prepass has.
void add_opaque(const FrameContext& frame, const CullRequest& camera, const Lights& lights, OcclusionHistory& history,
                Canvas& canvas);
// Shades what a prepass has drawn: all of it, or what deferred lighting has left.
void add_opaque_again(const FrameContext& frame, const View& view, const Lights& lights, const Canvas& canvas,
                      bool is_deferred);
// For the wireframe view modes.
void add_edges(const FrameContext& frame, const View& view, const Lights& lights, std::span<const DrawList> transparent,
               const Canvas& canvas);

}  // namespace lambent
