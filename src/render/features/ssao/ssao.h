// Screen-space ambient occlusion.
#pragma once

#include "render/base/frame_info.h"
#include "render/base/view/view.h"
#include "render/shading/lighting.h"

namespace lambent {

// It keeps what it found last, which holds for any view near that one while no surface moves.
class Ssao {
public:
    // Finds it at one pixel in `stride` each way.
    Occlusion add(FrameGraph& graph, const FrameInfo& frame, const View& view, ImageId depth, const Bounds& scene,
                  std::uint32_t stride, const SsaoSettings& settings);
    // What an earlier frame found, if any did.
    std::optional<Occlusion> last(FrameGraph& graph);

private:
    std::array<Kept<gpu::Image>, 2> images_;
    std::size_t count_ = 0;
    Occlusion last_;
};

}  // namespace lambent
