#pragma once

#include "render/base/frame_info.h"
#include "render/base/view/view.h"

namespace lambent {

inline constexpr float widest_blur = 0.04f;  // its radius, over the picture's height

// The depth that is sharp, in metres.
float focus_of(const DepthOfFieldSettings& settings, const View& view, const Bounds& scene);

// The light may have more pixels than the view and its depth. A still takes more taps than a frame in motion.
ImageId add_depth_of_field(FrameGraph& graph, const FrameInfo& frame, const View& view, ImageId light, ImageId depth,
                           const Bounds& scene, const DepthOfFieldSettings& settings);

}  // namespace lambent
