// Makes a smooth signal of a few rays for each pixel. In motion it is traced at half resolution, averaged over frames
// and blurred along surfaces. A still averages its samples anyway, and so is traced at full resolution.
#pragma once

#include "render/denoise/records.h"
#include "render/prepass/canvas.h"

namespace lambent {

// As denoise/signal.glsl reads and writes it.
struct Signal {
    ImageId image;
    shader::SignalShape shape{};

    Size size() const { return {shape.size.x, shape.size.y}; }
    // Of 8x8 texels, in one layer.
    std::size_t tiles() const;
};

Signal create_signal(FrameGraph& graph, std::string_view name, const View& view, std::uint32_t stride,
                     std::uint32_t layers = 1);

struct Smoothing {
    float memory = 8.0f;     // frames that the mean may hold, up to 127
    float tolerance = 2.0f;  // standard deviations by which it may differ from a frame; 0 never doubts it
    int levels = 1;          // of the blur, each twice as wide as the last
    int still_levels = 0;
    bool is_light = false;  // its values follow the exposure
};

// One for each signal of each view.
class Denoiser {
public:
    // For a pass to fill.
    static Signal create(const FrameContext& frame, std::string_view name, const View& view, std::uint32_t layers = 1);
    // Counts the frames that are averaged, so that each has other noise.
    std::uint32_t noise(const FrameContext& frame) const { return frame.in_motion ? frames_ : frame.sample; }

    // The canvas must have its thin G-buffer.
    Signal add(const FrameContext& frame, std::string_view name, const View& view, const Canvas& canvas, Signal signal,
               const Smoothing& smoothing);
    // The next frame starts anew.
    void forget() { view_.reset(); }

private:
    ImageId add_reprojection(const FrameContext& frame, std::string_view name, const View& view, const Canvas& canvas,
                             const Signal& signal, const Smoothing& smoothing);

    std::array<Kept<gpu::Image>, 2> means_;
    std::uint32_t frames_ = 0;
    std::optional<View> view_;  // of the last frame, as the rest is
    float exposure_ = 1.0f;
    std::uint64_t sync_count_ = 0;
};

}  // namespace lambent
