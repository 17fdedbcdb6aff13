#pragma once

#include "render/lighting/lights.h"

namespace lambent {

// Adds the 2D lights that reach the view, and draws their shadows.
void add_flat_lights(const FrameContext& frame, const View& view, Lights& lights);

}  // namespace lambent
