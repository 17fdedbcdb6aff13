// The passes that draw the opaque and the masked meshes, and shade them as they do.
#pragma once

#include "render/raster/solids.h"

namespace lambent {

// Draws their depth, and perhaps the thin G-buffer.
Solids add_prepass(FrameGraph& graph, const Rasterizer& raster, const CullRequest& camera, OcclusionHistory& history,
                   bool writes_thin);

// Draws and shades them at once, where no prepass has run.
std::pair<Solids, LitSolids> add_opaque(FrameGraph& graph, const Rasterizer& raster, const CullRequest& camera,
                                        const Lighting& lighting, ViewMode mode, OcclusionHistory& history);

// Shades what a prepass has drawn.
LitSolids add_opaque_shading(FrameGraph& graph, const Rasterizer& raster, const View& view, const Solids& solids,
                             const Lighting& lighting, ViewMode mode);

// Draws over deferred lighting what that has left black.
void add_layered_materials(FrameGraph& graph, const Rasterizer& raster, const Solids& solids, const Lighting& lighting,
                           const LitSolids& target);

// For the wireframe view modes.
void add_edges(FrameGraph& graph, const Rasterizer& raster, std::span<const DrawList> lists, const Lighting& lighting,
               ViewMode mode, const RenderTarget& target);

}  // namespace lambent
