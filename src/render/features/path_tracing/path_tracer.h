// The reference picture. It is taken in rounds, a frame each.
#pragma once

#include "render/base/convergence.h"
#include "render/tracing/transport/hit_lighting.h"

namespace lambent {

struct PathCamera {
    float lens_radius = 0.0f;
    float focus = 1.0f;
    bool spreads_over_pixel = true;
    bool culls_back_faces = true;
};

struct PathSums {
    ImageId sums;
    BufferId tiles;  // as Convergence has them
    std::uint32_t samples = 0;
};

class PathTracer {
public:
    // Starts a picture in which a pixel takes at most that many paths.
    void begin(std::uint32_t samples);
    // Traces some more, unless it is done. Returns all so far.
    PathSums add_round(FrameGraph& graph, const Tracer& tracer, const View& view, const HitLighting& hits,
                       const PathCamera& camera, const PathTracingSettings& settings);
    // Once a round has run: the share of the work that is done, at least. It is 1 if more rounds would add nothing.
    float progress() const;

private:
    Kept<gpu::Image> sums_;
    Convergence convergence_;
    std::uint32_t taken_ = 0;  // by the pixels that go on
    std::uint32_t wanted_ = 0;
};

// Draws their mean over the background.
void add_path_mean(FrameGraph& graph, const PathSums& paths, ImageId target);

}  // namespace lambent
