// A ground that is not seen, but catches shadows. They are traced at every quality: no map holds the sky's.
#pragma once

#include "render/tracing/transport/hit_lighting.h"

namespace lambent {

struct Ground {
    double height = 0.0;
    bool has_ambient_light = false;
    bool is_new = false;       // else the sky's shadow is that of the last sample
    bool is_fleeting = false;  // it is one of many frames that are averaged, and so may be noisier
};

// Lays black over the background, as opaque as the share of its light that the ground has lost, and over that any
// reflection.
void add_ground(FrameGraph& graph, const Tracer& tracer, const FrameInfo& frame, const View& view,
                const HitLighting& hits, const Ground& ground, Kept<gpu::Image>& sky_shadow, const RenderTarget& target,
                const GroundSettings& settings);

}  // namespace lambent
