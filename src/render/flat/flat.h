// Draws what is 2D in a view: over the opaque meshes that it is before, and under the transparent ones.
#pragma once

#include "render/lighting/lights.h"
#include "render/prepass/canvas.h"
#include "render/quads/quad_list.h"

namespace lambent {

class FlatLayers {
public:
    // Under perspective the solid parts are drawn now, with their depth, for glass and the effects that need it.
    FlatLayers(const FrameContext& frame, const View& view, const Lights& lights, const Canvas& canvas);
    // Blends all of it in, once the canvas has its sky.
    void finish() const;

private:
    QuadList::Pass describe(std::string_view name) const;

    const FrameContext& frame_;
    const View& view_;
    const Lights& lights_;
    const Canvas& canvas_;
    QuadList quads_;
};

// The settings, less the defaults that are meant for meshes and would only blur or tint a flat picture.
Settings suit_to_flat(Settings settings, Scene& scene, const RenderOptions& options);

}  // namespace lambent
