// The samples of one piece of a picture: where each is taken, their mean, and when there are enough.
#pragma once

#include "render/base/convergence.h"
#include "render/features/denoiser/still_denoiser.h"
#include "render/features/path_tracing/path_tracer.h"
#include "render/features/taa/taa.h"
#include "render/frame/plan.h"
#include "render/frame/tiling.h"

namespace lambent {

// One rasterised frame.
struct Sample {
    ImageId light;
    GBuffer gbuffer;
    Rectangle drawn;  // the rest is empty
};

// The depth buffer of the view that a sheet samples, from the sheet's.
ImageId add_depth_at_middles(FrameGraph& graph, const Sheet& sheet, ImageId depth);

class Accumulation {
public:
    // Drops what the plan has no use for.
    void keep_for(const Plan& plan);
    void forget_past() { taa_ = {}; }

    // Before each sample; the first starts the piece anew. Returns the view to draw it with. Under a lattice, a
    // "sample" is a sheet of those pixels that may see the bounds.
    View begin_sample(const Plan& plan, const Piece& piece, const Bounds& bounds, std::uint32_t sample,
                      bool follows_last_frame);
    // In place of that, before a frame that is only metered.
    View begin_trial(const Plan& plan, const Piece& piece);
    bool is_trial() const { return is_trial_; }
    // Null unless this frame draws one.
    const View* sheet() const { return is_trial_ || sheets_.empty() ? nullptr : &sheets_[sample_]; }
    // Counts the frames that are averaged, so that each has other noise.
    std::uint32_t noise(const Plan& plan) const { return plan.has_taa ? taa_.frames() : sample_; }
    // Whether the piece is finished with this sample.
    bool is_last() const { return is_last_; }
    // Once it has run: the share of the piece that is done.
    float progress(const Plan& plan) const;

    // Adds a rasterised sample to those before it, or to the last frames'. Returns their mean, if that is to be shown.
    std::optional<ImageId> add_sample(FrameGraph& graph, const Plan& plan, const FrameInfo& frame, const View& view,
                                      const Sample& sample, bool is_shown);

    // The same for a sheet. The mean comes with the last.
    std::optional<ImageId> add_sheet(FrameGraph& graph, const Lattice& lattice, const FrameInfo& frame, ImageId light);

    PathTracer paths;
    StillDenoiser denoiser;

private:
    Taa taa_;
    Kept<gpu::Image> sum_;
    Convergence convergence_;
    std::vector<View> sheets_;
    std::uint32_t count_ = 1;  // of samples or sheets
    std::uint32_t sample_ = 0;
    bool is_trial_ = false;
    bool is_last_ = false;
};

}  // namespace lambent
