// Screen-space ambient occlusion.
#pragma once

#include "render/base/frame_info.h"
#include "render/base/view/view.h"
#include "render/shading/lighting.h"

namespace lambent {

// It keeps what it found last, which holds for any view near that one while no surface moves.
class Ssao {
public:
    // A frame that stands for all the samples of a still searches more finely.
    Occlusion add(FrameGraph& graph, const FrameInfo& frame, const View& view, ImageId depth, const Bounds& scene,
                  const AmbientLight& ambient, bool is_for_still, const SsaoSettings& settings);
    // What an earlier frame found, if any did.
    std::optional<Occlusion> last(FrameGraph& graph);

private:
    std::array<Kept<gpu::Image>, 2> images_;
    std::size_t count_ = 0;
    Occlusion last_;
};

}  // namespace lambent
