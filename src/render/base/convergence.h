// The one test of whether a still has enough samples.
#pragma once

#include "render/base/readback.h"
#include "render/base/records.h"

namespace lambent {

// Estimates the error that is left in a mean of samples, tile by tile, as a share of a display's white.
class Convergence {
public:
    // The next test is the first of a new picture.
    void restart() { samples_ = 0; }
    // Once in each graph that tests or reads it: for each tile, the samples that it had when it finished, or 0.
    BufferId import_tiles(FrameGraph& graph, Size size);
    // Tiles with less error than `tile_noise` finish, and are not tested again.
    void add_test(FrameGraph& graph, BufferId tiles, ImageId sums, float sum_to_mean, std::uint32_t samples,
                  float tile_noise);

    // These two answer once a test has run.
    bool have_all_finished() const;
    // Of the unfinished tiles that show a mesh. It is infinite before the second test.
    float mean_error() const;

private:
    Kept<gpu::Image> earlier_;
    Kept<gpu::Buffer> tiles_;
    Readback totals_;
    std::uint32_t samples_ = 0;  // at the last test
    bool has_compared_ = false;
};

}  // namespace lambent
