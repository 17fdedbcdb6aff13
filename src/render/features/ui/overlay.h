// What is laid over a scene's tone-mapped picture: its UI, and then the scenes that are its layers.
#pragma once

#include "render/features/ui/widget_assets.h"
#include "render/raster/quads/glyph_atlas.h"

namespace lambent {

// The whole, finished picture of a scene layer, in sRGB.
struct LayerPicture {
    Kept<gpu::Image> image;
    Image pixels;  // in its place, if it is too large for the device
};

struct OverlayRequest {
    const Scene& world;
    Size picture;
    gpu::Rect part;  // of that, which is being drawn
    std::span<LayerPicture* const> layers;
    Encoding encoding = Encoding::srgb;
    // For the cameras that widgets show.
    float exposure = 1.0f;
    Tonemap tonemap = Tonemap::none;
};

struct Overlay {
    std::optional<ImageId> image;  // linear and premultiplied, with white at 1; none if it would be empty
    FrameStats::Quads counts;
};

Overlay add_overlay(FrameGraph& graph, const SceneResources& scene, const WidgetAssets& assets, GlyphAtlas& glyphs,
                    const OverlayRequest& request);

}  // namespace lambent
