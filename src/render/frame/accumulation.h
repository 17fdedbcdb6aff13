// The samples of one piece of a picture: where each is taken, their mean, and when there are enough.
#pragma once

#include "render/base/convergence.h"
#include "render/features/path_tracing/path_tracer.h"
#include "render/features/taa/taa.h"
#include "render/frame/plan.h"
#include "render/frame/tiling.h"

namespace lambent {

class Accumulation {
public:
    // Drops what the plan has no use for.
    void keep_for(const Plan& plan);
    void forget_past() { taa_ = {}; }

    // Before each sample; the first starts the piece anew. Returns the view to draw it with.
    View begin_sample(const Plan& plan, const Piece& piece, std::uint32_t sample, bool follows_last_frame);
    // Counts the frames that are averaged, so that each has other noise.
    std::uint32_t noise(const Plan& plan) const { return plan.has_taa ? taa_.frames() : sample_; }
    // Whether the piece is finished with this sample.
    bool is_last() const { return is_last_; }
    // Once it has run: the share of the piece that is done.
    float progress(const Plan& plan) const;

    // Adds a rasterised sample to those before it, or to the last frames'. Returns their mean, if that is to be shown.
    std::optional<ImageId> add_sample(FrameGraph& graph, const Plan& plan, const FrameInfo& frame, const View& view,
                                      ImageId light, const GBuffer& gbuffer, bool is_shown);

    PathTracer paths;

private:
    Taa taa_;
    Kept<gpu::Image> sum_;
    Convergence convergence_;
    std::uint32_t sample_ = 0;
    bool is_last_ = false;
};

}  // namespace lambent
