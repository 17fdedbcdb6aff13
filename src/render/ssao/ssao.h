#pragma once

#include "render/lighting/lights.h"
#include "render/prepass/canvas.h"

namespace lambent {

// Works out ambient occlusion from the canvas's depth and thin G-buffer, and gives it to the lights.
void add_ssao(const FrameContext& frame, const View& view, const Canvas& canvas, Lights& lights);

}  // namespace lambent
