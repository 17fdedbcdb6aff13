// Motion blur in motion, from how far each pixel has moved since the last frame. A still samples time instead.
#pragma once

#include "render/base/gbuffer.h"
#include "render/base/view/view.h"

namespace lambent {

// The shutter is open for so many frames. A view with no past is left as it is.
ImageId add_motion_blur(FrameGraph& graph, const View& view, ImageId light, const GBuffer& gbuffer, float shutter);

}  // namespace lambent
