#pragma once

#include "render/lighting/lights.h"
#include "render/prepass/canvas.h"

namespace lambent {

// Emitter by emitter from far to near, and so are the particles of one that blends.
void add_particles(const FrameContext& frame, const View& view, const Lights& lights, const Canvas& canvas);

}  // namespace lambent
