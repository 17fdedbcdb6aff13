// Light that refractive meshes bend onto the opaque surfaces of a view, in place of their coloured shadows.
#pragma once

#include "render/shadows/traced_shadows.h"

namespace lambent {

// Whether they are on, and a material of the scene makes them.
bool has_caustics(const FrameContext& frame);

// For the lights whose shadows have just been traced.
void add_caustics(const FrameContext& frame, const View& view, const Canvas& canvas,
                  std::span<const TracedLight> traced, Denoiser& history, Lights& lights);

}  // namespace lambent
