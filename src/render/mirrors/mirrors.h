#pragma once

#include "render/frame_context.h"
#include "render/view/view.h"

namespace lambent {

struct MirrorView {
    std::uint32_t mirror = 0;
    View view;
};

// For each mirror whose face is in the frustum, the view from behind it, cut down to the part of the screen that it
// covers. A mirror's own view has none, nor has a probe's.
std::vector<MirrorView> mirror_views(const FrameContext& frame, const View& view);

// What a shader needs to find the mirrors' pictures, which are given in the same order.
Slots add_mirror_atlas(const FrameContext& frame, const View& view, std::span<const MirrorView> mirrors,
                       std::span<const ImageId> pictures);

}  // namespace lambent
