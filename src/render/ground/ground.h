// A ground that is not seen, but catches shadows. They are traced at every quality: no map holds the sky's.
#pragma once

#include "render/lighting/lights.h"
#include "render/reference/sources.h"

namespace lambent {

struct GroundHistory {
    LightSources sources;
    // The first sample finds these for all.
    double height = 0.0;
    Kept<gpu::Image> of_sky;
};

// Lays black over the background, as opaque as the share of its light that the ground has lost.
void add_ground(const FrameContext& frame, const View& view, const Lights& lights, const Surroundings& around,
                GroundHistory& history, const RenderTarget& target);

}  // namespace lambent
