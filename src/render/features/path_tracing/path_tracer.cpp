#include "render/features/path_tracing/path_tracer.h"

#include "core/math.h"
#include "render/base/screen.h"
#include "render/features/path_tracing/records.h"

namespace lambent {
namespace {

static_assert(square(shader::convergence_tile) == shader::ray_group_size);

constexpr std::uint32_t samples_in_a_round = 16;  // few enough that progress shows
constexpr std::uint32_t rays_in_a_path = 16;      // about

// Unless every sample is asked for, a picture gets only so many bounces for each. A room, whose paths are long, then
// takes no more time than a product does.
constexpr float bounces_for_a_sample = 1.3f;
constexpr std::uint32_t least_paths = 16;

// Paths do the work of probes and mirrors, and of shadow maps but for the shafts in height fog.
std::uint32_t path_sources(const Lighting& lighting) {
    using namespace shader;
    return source_sky | source_hemisphere | source_suns | source_lamps | source_fog | source_height_fog |
           when(lighting.sources() & source_height_fog, source_sun_shadows);
}

}  // namespace

void PathTracer::begin(std::uint32_t samples) {
    taken_ = 0;
    wanted_ = samples;
    budget_ = bounces_for_a_sample * static_cast<float>(samples);
    unread_paths_ = 0;
    convergence_.restart();
}

PathMeans PathTracer::add_round(FrameGraph& graph, const Tracer& tracer, const View& view, const HitLighting& hits,
                                const PathRequest& request, const PathTracingSettings& settings) {
    const auto import = [&](Kept<gpu::Image>& kept, Size size) {
        const gpu::ImageDesc desc{size, gpu::Format::rgba32f, 1,
                                  gpu::bit_of(gpu::Layout::general) | gpu::bit_of(gpu::Layout::sampled)};
        if (!kept.resource || kept.resource->desc != desc) kept = {graph.device.create_image(desc)};
        return graph.import("sums", kept);
    };
    // A storage image cannot be blank.
    const std::array sums{import(sums_, view.size),
                          import(passed_sums_, request.sees_background ? view.size : Size{1, 1})};
    const BufferId tiles = convergence_.import_tiles(graph, view.size);
    if (progress() < 1.0f) add_paths(graph, tracer, view, hits, request, settings, sums, tiles);

    PathMeans means;
    for (const ImageId sum : std::span(sums).first(request.sees_background ? 2 : 1)) {
        means.push_back(add_screen_pass(
            graph,
            {"mean", {{"features/path_tracing/mean.frag"}}, {{"sums", sum}, {"tiles", tiles}}, push_constants(taken_)},
            view.size, gpu::Format::rgba32f));
    }
    return means;
}

void PathTracer::add_paths(FrameGraph& graph, const Tracer& tracer, const View& view, const HitLighting& hits,
                           const PathRequest& request, const PathTracingSettings& settings,
                           const std::array<ImageId, 2>& sums, BufferId tiles) {
    // Invocations idle at the end of a round, so a short rest is taken along.
    const std::uint32_t usual = std::clamp(taken_, shader::first_epoch, samples_in_a_round);
    const std::uint32_t rest = wanted_ - taken_;
    const std::uint32_t count = request.takes_one                                            ? 1
                                : rest <= (taken_ > 0 ? usual + shader::first_epoch : usual) ? rest
                                                                                             : usual;
    const shader::PathParams params{.first_sample = taken_,
                                    .bounces = static_cast<std::uint32_t>(settings.bounces),
                                    .clamp = settings.clamp > 0.0f ? settings.clamp : std::numeric_limits<float>::max(),
                                    .camera = request.camera};
    const BufferId work = graph.add_zeroed_buffer("work", sizeof(std::uint32_t));
    const Mode mode = taken_ == 0 ? Mode::write : Mode::modify;
    const ComputePass pass{.name = "paths",
                           .pipeline = {{"features/path_tracing/paths.comp"}},
                           .slots = {{"sums", sums[0], mode},
                                     {"passed_sums", sums[1], mode},
                                     {"tiles", tiles},
                                     {"work", work, Mode::modify}},
                           .params = push_constants(params)};
    tracer.add_tiled_pass(graph, view, hits.applied_to(graph, pass, path_sources(hits.lighting)),
                          {view.size, count, rays_in_a_path});
    taken_ += count;
    if (settings.noise == 0.0f || request.takes_one) return;
    work_.add(graph, work, sizeof(std::uint32_t));
    unread_paths_ = count;
    counted_pixels_ = divide_up(view.size, shader::counting_stride).area();
    // At the end of each epoch.
    if (std::has_single_bit(taken_))
        convergence_.add_test(graph, tiles, sums[0], 1.0f / static_cast<float>(taken_), taken_, settings.noise);
}

void PathTracer::take_stock() {
    const auto paths = static_cast<float>(std::exchange(unread_paths_, 0));
    if (paths == 0.0f) return;
    const float spent = static_cast<float>(work_.items<std::uint32_t>()[0]) / static_cast<float>(counted_pixels_);
    budget_ -= spent;
    const float affordable = std::clamp(budget_ * paths / std::max(spent, 1e-3f), 0.0f, 1e6f);
    // In fours, which are spread better than an odd number.
    wanted_ = std::min(wanted_,
                       std::max(taken_ + 4 * static_cast<std::uint32_t>(std::lround(affordable / 4.0f)), least_paths));
}

// Tiles that finish early were little work, so this goes by the samples of those that do not.
float PathTracer::progress() const {
    return convergence_.have_all_finished() ? 1.0f : static_cast<float>(taken_) / static_cast<float>(wanted_);
}

void add_path_composite(FrameGraph& graph, const PathMeans& means, const Lighting& lighting, ImageId target) {
    add_screen_pass(graph,
                    {"composite",
                     {.shaders = {"features/path_tracing/composite.frag"},
                      .constants = {{"has_passed", means.size() > 1}},
                      .blend = gpu::Blend::over},
                     lighting.slots(graph) + Slots{{"light", means.front()}, {"passed", means.back()}}},
                    {{target}});
}

}  // namespace lambent
