// The reference picture. It is taken in rounds, a frame each, which FrameContext::sample counts.
#pragma once

#include "render/ground/ground.h"
#include "render/present/readback.h"
#include "render/reference/sources.h"

namespace lambent {

class PathTracer {
public:
    // Round 0 starts a picture. Gives it so far: linear, exposed and premultiplied, as render_frame does.
    ImageId add_round(const FrameContext& frame, const View& view, const Sky* sky, const Probes& probes);

    // Once a round has run: the share of the work that is done, at least. It is 1 if more rounds would add nothing.
    float progress() const;

private:
    struct Picture {
        ImageId sums;
        BufferId tiles;
    };

    Picture import(FrameGraph& graph, Size size, bool is_new);
    void add_paths(const FrameContext& frame, const View& view, const Surroundings& around, const Picture& picture);
    void add_settling(const FrameContext& frame, const Picture& picture);

    Kept<gpu::Image> sums_;
    Kept<gpu::Image> earlier_;
    Kept<gpu::Buffer> tiles_;
    std::uint32_t tile_count_ = 0;
    std::uint32_t taken_ = 0;  // by the pixels that go on
    std::uint32_t wanted_ = 0;
    std::optional<Readback> unsettled_;

    LightSources sources_;
    GroundHistory ground_;
};

}  // namespace lambent
