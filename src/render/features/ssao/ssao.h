#pragma once

#include "render/base/frame_info.h"
#include "render/base/gbuffer.h"
#include "render/base/view/view.h"

namespace lambent {

// Returns ambient visibility and depth, at every other pixel each way. It needs the thin G-buffer.
ImageId add_ssao(FrameGraph& graph, const FrameInfo& frame, const View& view, const GBuffer& gbuffer,
                 const Bounds& scene, const SsaoSettings& settings);

}  // namespace lambent
