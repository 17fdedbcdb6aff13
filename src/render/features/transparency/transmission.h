// The nearest transmissive surface of each pixel bends and blurs what lies behind it.
#pragma once

#include "render/features/transparency/avboit.h"

namespace lambent {

// The depth of those surfaces alone; 0 where there is none.
ImageId add_glass_depth(FrameGraph& graph, const Rasterizer& raster, const View& view, const DrawList& glass);

// The picture as it is now, under any depth layers, for transmissive surfaces to look into.
Backdrop add_backdrop(FrameGraph& graph, const SceneResources& scene, const View& view, const Lighting& lighting,
                      ImageId picture, ImageId depth, const std::optional<LayerSums>& layers);

// Shades the nearest glass over the target. The lighting must have a backdrop.
void add_glass(FrameGraph& graph, const Rasterizer& raster, const DrawList& glass, ImageId glass_depth,
               const Lighting& lighting, ViewMode mode, ImageId target);

}  // namespace lambent
