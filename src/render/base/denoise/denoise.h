// Makes a smooth signal of a few rays for each pixel. In motion it is traced at half resolution, averaged over frames
// and blurred along surfaces. A still averages its samples anyway, and so is traced at full resolution.
#pragma once

#include "render/base/denoise/records.h"
#include "render/base/frame_info.h"
#include "render/base/gbuffer.h"
#include "render/base/view/view.h"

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

struct Wavelet {
    int levels = 1;  // each is twice as wide as the last
    std::uint32_t radius = 1;
    float falloff = std::numbers::ln2_v<float>;
    bool keeps_ratio_edges = false;  // the value is a part and a whole, whose ratio may change steeply
};

// Blurs along surfaces. The last level goes into `target`, if there is one.
Signal add_wavelet(FrameGraph& graph, std::string_view name, const View& view, Signal signal, const Wavelet& wavelet,
                   std::optional<ImageId> target = {});

// One for each signal of each view.
class Denoiser {
public:
    // For a pass to fill.
    static Signal create(FrameGraph& graph, const FrameInfo& frame, std::string_view name, const View& view,
                         std::uint32_t layers = 1);
    // Counts the frames that are averaged, so that each has other noise.
    std::uint32_t noise(const FrameInfo& frame) const { return frame.in_motion ? frames_ : frame.sample; }

    Signal add(FrameGraph& graph, const FrameInfo& frame, std::string_view name, const View& view,
               const GBuffer& gbuffer, Signal signal, const Smoothing& smoothing);
    // The next frame starts anew.
    void forget() { view_.reset(); }

private:
    ImageId add_reprojection(FrameGraph& graph, const FrameInfo& frame, std::string_view name, const View& view,
                             const GBuffer& gbuffer, const Signal& signal, const Smoothing& smoothing);

    std::array<Kept<gpu::Image>, 2> means_;
    std::uint32_t frames_ = 0;
    std::optional<View> view_;  // of the last frame, as the rest is
    float exposure_ = 1.0f;
    std::uint64_t update_ = 0;
};

}  // namespace lambent
