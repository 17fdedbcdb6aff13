#include "render/frame/accumulation.h"

#include "core/math.h"
#include "render/base/screen.h"

namespace lambent {
namespace {

// Fewer samples than this say too little of their error.
constexpr std::uint32_t first_convergence_test = 6;

// A still that stops when it has converged needs points that are spread well at any count.
Vec2 jitter_of(const Plan& plan, std::uint32_t sample) {
    if (plan.settings.path_tracing.enabled || plan.settings.antialiasing == Antialiasing::none) return Vec2(0.0f);
    return (plan.converges ? halton(sample + 1) : hammersley(sample, plan.samples)) - 0.5f;
}

}  // namespace

void Accumulation::keep_for(const Plan& plan) {
    if (!plan.has_taa) taa_ = {};
    if (!plan.converges) convergence_ = {};
    if (!plan.settings.path_tracing.enabled) paths = {};
}

View Accumulation::begin_sample(const Plan& plan, const Piece& piece, std::uint32_t sample, bool follows_last_frame) {
    const Settings& settings = plan.settings;
    sample_ = sample;
    if (sample == 0) {
        convergence_.restart();
        paths.begin(settings.samples);
    }
    // Only a frame that has run tells whether another is needed, so the last round of paths just presents.
    is_last_ = settings.path_tracing.enabled ? paths.progress() == 1.0f
                                             : sample + 1 == plan.samples || convergence_.mean_error() < settings.noise;

    View view = piece.view;
    view.seed = settings.seed;
    view.point_size = std::max(settings.render_scale * settings.geometry.point_size, 1.0f);
    // The samples do part of the filtering that mipmaps would.
    view.texture_bias = plan.has_taa ? std::log2(settings.render_scale) - 1.0f
                                     : std::max(-0.5f * std::log2(static_cast<float>(plan.samples)), -2.0f);
    view.jitter = jitter_of(plan, sample);
    if (plan.has_taa) taa_.aim(view, piece.size, settings.view, sample == 0 && !follows_last_frame);
    return view;
}

float Accumulation::progress(const Plan& plan) const {
    if (plan.settings.path_tracing.enabled) return paths.progress();
    return is_last_ ? 1.0f : static_cast<float>(sample_ + 1) / static_cast<float>(plan.samples);
}

std::optional<ImageId> Accumulation::add_sample(FrameGraph& graph, const Plan& plan, const FrameInfo& frame,
                                                const View& view, ImageId light, const GBuffer& gbuffer,
                                                bool is_shown) {
    const std::uint32_t taken = sample_ + 1;
    ImageId sum = light;
    float sum_to_mean = 1.0f;
    if (plan.has_taa) {
        sum = taa_.add(graph, frame, view, light, gbuffer);
    } else if (plan.samples > 1) {
        sum = graph.import_target("sum", sum_, view.size, gpu::Format::rgba32f);
        add_to_sum(graph, light, 1.0f / static_cast<float>(plan.samples), sum, sample_ == 0);
        sum_to_mean = static_cast<float>(plan.samples) / static_cast<float>(taken);
    }
    if (plan.converges && !is_last_ && taken >= first_convergence_test)
        convergence_.add_test(graph, convergence_.import_tiles(graph, graph.size_of(sum)), sum, sum_to_mean, taken,
                              0.0f);
    if (!is_shown) return std::nullopt;
    const bool can_filter = !gpu::is_float32(graph.desc_of(sum).format) || graph.device.capabilities().float32_blending;
    return sum_to_mean == 1.0f && can_filter ? sum : add_scaled_copy(graph, sum, sum_to_mean);
}

}  // namespace lambent
