#include "render/features/path_tracing/path_tracer.h"

#include "core/math.h"
#include "render/base/screen.h"
#include "render/features/path_tracing/records.h"

namespace lambent {
namespace {

static_assert(square(shader::convergence_tile) == shader::ray_group_size);

constexpr std::uint32_t samples_in_a_round = 16;  // few enough that progress shows
constexpr std::uint32_t rays_in_a_path = 16;      // about

// Paths do the work of shadow maps, probes and mirrors.
constexpr std::uint32_t path_sources = shader::source_sky | shader::source_hemisphere | shader::source_suns |
                                       shader::source_lamps | shader::source_fog | shader::source_height_fog;

}  // namespace

void PathTracer::begin(std::uint32_t samples) {
    taken_ = 0;
    wanted_ = samples;
    convergence_.restart();
}

PathSums PathTracer::add_round(FrameGraph& graph, const Tracer& tracer, const View& view, const HitLighting& hits,
                               const PathCamera& camera, const PathTracingSettings& settings) {
    const gpu::ImageDesc desc{view.size, gpu::Format::rgba32f, 1,
                              gpu::bit_of(gpu::Layout::general) | gpu::bit_of(gpu::Layout::sampled)};
    if (!sums_.resource || sums_.resource->desc != desc) sums_ = {graph.device.create_image(desc)};
    const ImageId sums = graph.import("sums", sums_);
    const BufferId tiles = convergence_.import_tiles(graph, view.size);
    if (progress() == 1.0f) return {sums, tiles, taken_};

    const std::uint32_t count = std::min(std::clamp(taken_, shader::first_epoch, samples_in_a_round), wanted_ - taken_);
    const shader::PathParams params{.first_sample = taken_,
                                    .bounces = static_cast<std::uint32_t>(settings.bounces),
                                    .clamp = settings.clamp > 0.0f ? settings.clamp : std::numeric_limits<float>::max(),
                                    .near = view.near,
                                    .far = std::min(view.far, 1e30f),
                                    .lens_radius = camera.lens_radius,
                                    .focus = camera.focus,
                                    .pixel_width = camera.spreads_over_pixel ? 1.0f : 0.0f,
                                    .culls_back_faces = camera.culls_back_faces};
    const ComputePass pass{.name = "paths",
                           .pipeline = {{"features/path_tracing/paths.comp"}},
                           .slots = {{"sums", sums, taken_ == 0 ? Mode::write : Mode::modify}, {"tiles", tiles}},
                           .params = push_constants(params)};
    tracer.add_tiled_pass(graph, view, hits.applied_to(graph, pass, path_sources), {view.size, count, rays_in_a_path});
    taken_ += count;
    // At the end of each epoch.
    if (std::has_single_bit(taken_) && settings.noise > 0.0f)
        convergence_.add_test(graph, tiles, sums, 1.0f / static_cast<float>(taken_), taken_, settings.noise);
    return {sums, tiles, taken_};
}

// Tiles that finish early were little work, so this goes by the samples of those that do not.
float PathTracer::progress() const {
    return convergence_.have_all_finished() ? 1.0f : static_cast<float>(taken_) / static_cast<float>(wanted_);
}

void add_path_mean(FrameGraph& graph, const PathSums& paths, ImageId target) {
    add_screen_pass(graph,
                    {"mean",
                     {.shaders = {"features/path_tracing/mean.frag"}, .blend = gpu::Blend::over},
                     {{"sums", paths.sums}, {"tiles", paths.tiles}},
                     push_constants(paths.samples)},
                    {{target}});
}

}  // namespace lambent
