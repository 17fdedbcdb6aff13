#include "render/base/convergence.h"

#include <limits>

#include "core/math.h"

namespace lambent {

BufferId Convergence::import_tiles(FrameGraph& graph, Size size) {
    const gpu::ImageDesc desc{size, gpu::Format::rgba32f, 1, gpu::bit_of(gpu::Layout::general)};
    if (!earlier_.resource || earlier_.resource->desc != desc) {
        earlier_ = {graph.device.create_image(desc)};
        tiles_ = {graph.device.create_buffer(sizeof(std::uint32_t) * divide_up(size, shader::convergence_tile).area(),
                                             gpu::Heap::device)};
    }
    const BufferId tiles = graph.import("tiles", tiles_);
    if (samples_ == 0) graph.add_clear(tiles);
    return tiles;
}

void Convergence::add_test(FrameGraph& graph, BufferId tiles, ImageId sums, float sum_to_mean, std::uint32_t samples,
                           float tile_noise) {
    const BufferId totals = graph.add_zeroed_buffer("convergence", sizeof(shader::ConvergenceTotals));
    has_compared_ = samples_ > 0;
    graph.add_compute({.name = "convergence",
                       .pipeline = {{"base/convergence.comp"}},
                       .slots = {{"sums", sums},
                                 {"tiles", tiles, Mode::modify},
                                 {"earlier", graph.import("earlier mean", earlier_), Mode::modify},
                                 {"totals", totals, Mode::modify}},
                       .params = push_constants(shader::ConvergenceParams{
                           sum_to_mean, samples, std::exchange(samples_, samples), tile_noise}),
                       .groups = divide_up(graph.size_of(sums), shader::convergence_tile).area()});
    totals_.add(graph, totals, sizeof(shader::ConvergenceTotals));
}

bool Convergence::have_all_finished() const {
    return samples_ > 0 && totals_.items<shader::ConvergenceTotals>()[0].unfinished_tiles == 0;
}

float Convergence::mean_error() const {
    if (samples_ == 0 || !has_compared_) return std::numeric_limits<float>::infinity();
    const shader::ConvergenceTotals& totals = totals_.items<shader::ConvergenceTotals>()[0];
    return static_cast<float>(totals.error) / shader::error_scale /
           static_cast<float>(std::max(totals.covered_tiles, 1u));
}

}  // namespace lambent
