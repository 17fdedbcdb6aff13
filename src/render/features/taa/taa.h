// Temporal anti-aliasing and upscaling.
#pragma once

#include "render/base/frame_info.h"
#include "render/base/gbuffer.h"
#include "render/base/view/rectangle.h"

namespace lambent {

class Taa {
public:
    // Gives the view its jitter and its past. The history is dropped if the view is too unlike the last one.
    void aim(View& view, Size size, ViewMode mode, bool is_camera_cut);
    // Returns the mean of this frame and those before it, at the size that was aimed for. Outside `drawn` the frame is
    // empty.
    ImageId add(FrameGraph& graph, const FrameInfo& frame, const View& view, ImageId light, const GBuffer& gbuffer,
                const Rectangle& drawn);
    std::uint32_t frames() const { return frames_; }

private:
    struct Images {
        Kept<gpu::Image> mean;
        Kept<gpu::Image> notes;
    };

    std::array<Images, 2> images_;
    Size size_;
    ViewMode mode_ = ViewMode::lit;
    std::uint32_t frames_ = 0;  // in the history
    View view_;
    float exposure_ = 1.0f;
};

}  // namespace lambent
