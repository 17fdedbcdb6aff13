// The reference picture. It is taken in rounds, a frame each.
#pragma once

#include "render/base/convergence.h"
#include "render/tracing/transport/hit_lighting.h"

namespace lambent {

// The mean of the paths so far: their light, with what they cover; and if glass may show the background, how much of
// that they pass.
using PathMeans = std::vector<ImageId>;

struct PathRequest {
    shader::RayCamera camera{};
    bool sees_background = false;  // through glass
    bool takes_one = false;        // path for each pixel in a round, for the scene moves between them
};

class PathTracer {
public:
    // Starts a picture in which a pixel takes at most that many paths.
    void begin(std::uint32_t samples);
    // Traces some more, unless it is done.
    PathMeans add_round(FrameGraph& graph, const Tracer& tracer, const View& view, const HitLighting& hits,
                        const PathRequest& request, const PathTracingSettings& settings);
    // Once a round has run. Where paths are long, it lowers how many are wanted.
    void take_stock();
    // Once a round has run: the share of the work that is done, at least. It is 1 if more rounds would add nothing.
    float progress() const;

private:
    void add_paths(FrameGraph& graph, const Tracer& tracer, const View& view, const HitLighting& hits,
                   const PathRequest& request, const PathTracingSettings& settings, const std::array<ImageId, 2>& sums,
                   BufferId tiles);

    Kept<gpu::Image> sums_;
    Kept<gpu::Image> passed_sums_;
    Convergence convergence_;
    std::uint32_t taken_ = 0;  // by the pixels that go on
    std::uint32_t wanted_ = 0;
    // The bounces that the paths of a mean pixel may still take, and what the last round has spent of them.
    float budget_ = 0.0f;
    Readback work_;
    std::uint32_t unread_paths_ = 0;
    std::size_t counted_pixels_ = 1;
};

// Draws them over the background.
void add_path_composite(FrameGraph& graph, const PathMeans& means, const Lighting& lighting, ImageId target);

}  // namespace lambent
