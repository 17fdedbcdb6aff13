#pragma once

#include "render/features/2d/scene_2d.h"
#include "render/shading/lighting.h"

namespace lambent {

// The 2D lights that reach the view, with their shadows.
Lights2d add_lights_2d(FrameGraph& graph, const Scene2d& scene, const View& view, float exposure,
                       const Scene2dSettings& settings);

}  // namespace lambent
