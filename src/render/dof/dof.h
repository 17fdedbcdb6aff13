#pragma once

#include "render/frame_context.h"
#include "render/view/view.h"

namespace lambent {

inline constexpr float widest_blur = 0.04f;  // its radius, over the picture's height

// The depth that is sharp, in metres.
float focus_of(const FrameContext& frame, const View& view);

// The light may have more pixels than the view and its depth. A still takes more taps than a frame in motion.
ImageId add_depth_of_field(const FrameContext& frame, const View& view, ImageId light, ImageId depth, bool is_still);

}  // namespace lambent
