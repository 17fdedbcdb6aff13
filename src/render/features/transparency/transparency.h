// All that can be seen through: glass, which is any transmissive mesh; blended meshes; and billboards.
#pragma once

#include "render/base/view/rectangle.h"
#include "render/raster/drawable.h"

namespace lambent {

// What one view sees of those.
struct TransparentScene {
    DrawList glass;
    DrawList blended;
    DrawList solid;  // those of the blended that may have an alpha of 1
    std::vector<Billboards> billboards;
    Vec2 depths{std::numeric_limits<float>::max(), 0.0f};  // they all lie between these
    Rectangle covered;

    bool has_glass() const { return !glass.runs.empty(); }
    bool has_blended() const { return !blended.runs.empty() || !billboards.empty(); }
};

TransparentScene list_transparent(FrameGraph& graph, const Rasterizer& raster, const CullRequest& camera,
                                  const ViewDraws& draws, bool sorts);

// Draws the parts of blended meshes that let nothing through, as if they were opaque.
void add_solid_parts(FrameGraph& graph, const Rasterizer& raster, const TransparentScene& scene,
                     const Lighting& lighting, ViewMode mode, const RenderTarget& target);

// Draws all of it in its lists' order. The lighting must have a backdrop if there is glass.
void add_sorted_transparency(FrameGraph& graph, const Rasterizer& raster, const TransparentScene& scene,
                             Lighting lighting, ViewMode mode, bool is_over_sky, ImageId color, ImageId depth);

}  // namespace lambent
