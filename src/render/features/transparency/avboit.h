// Adaptive voxel-based order-independent transparency (Drobot 2025), with each pixel's outer two depth layers taken
// exactly.
#pragma once

#include "render/features/transparency/records.h"
#include "render/features/transparency/transparency.h"

namespace lambent {

// Where the depth layers lie between.
struct LayerBounds {
    ImageId opaque_depth;
    std::optional<ImageId> glass_depth;  // of the nearest glass; none if no glass is in view
    // These two go by the scene, and not by what is in view.
    bool has_glass = false;
    bool traces_glass = false;
    bool has_billboards = false;  // the scene has, in view or not
};

// What resolve.glsl reads.
struct LayerSums {
    Slots slots;
    bool is_tinted = false;
    shader::SumsParams params{};
    gpu::Rect area;  // outside it they hold nothing that may be read

    gpu::Constants constants() const { return {{"variant", is_tinted ? shader::variant_tinted : 0}}; }
};

// Shades the depth layers on one side of the nearest glass, and sums them up. Nothing if there are none.
std::optional<LayerSums> add_depth_layers(FrameGraph& graph, const Rasterizer& raster, const View& view,
                                          const TransparentScene& scene, const Lighting& lighting,
                                          const LayerBounds& bounds, bool is_before_glass,
                                          const TransparencySettings& settings);

// Draws them over the target. Unless the sky is behind it, added light also gets an alpha.
void add_composite(FrameGraph& graph, const LayerSums& sums, bool is_over_sky, ImageId target);

}  // namespace lambent
