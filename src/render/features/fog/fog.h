#pragma once

#include "render/shading/lighting.h"

namespace lambent {

// Draws over the opaque meshes and the sky. Transparent things fog themselves.
void add_height_fog(FrameGraph& graph, const View& view, const Lighting& lighting, ImageId depth, ImageId target);

}  // namespace lambent
