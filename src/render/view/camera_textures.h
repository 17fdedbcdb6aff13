#pragma once

#include "render/frame_context.h"
#include "render/view/view.h"

namespace lambent {

struct TextureView {
    Entity camera;
    View view;
};

// The cameras whose textures these views may see, directly, in a mirror or through another camera. Each comes after
// those that it sees; in a cycle one of them reads the last frame's image.
std::vector<TextureView> texture_views(const FrameContext& frame, std::span<const View> views);

}  // namespace lambent
