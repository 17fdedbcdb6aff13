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

View plain_view(const Plan& plan, const Piece& piece) {
    View view = piece.view;
    view.seed = plan.settings.seed;
    view.point_size = std::max(plan.settings.render_scale * plan.settings.geometry.point_size, 1.0f);
    view.point_scale = plan.settings.geometry.point_scale;
    return view;
}

std::vector<View> sheets_for(const Plan& plan, const View& view, const Bounds& bounds) {
    if (!plan.lattice) return {};
    if (plan.scene.has_glass) return {plan.lattice->whole_sheet_of(view)};
    return plan.lattice->sheets_of(view, bounds, plan.sheet_area);
}

}  // namespace

ImageId add_depth_at_middles(FrameGraph& graph, const Sheet& sheet, ImageId depth) {
    const glm::mat2 from_uv = inverse(glm::mat2(sheet.uv_from_pixel));
    const glm::mat3x2 sheet_from_pixel(from_uv[0] / sheet.sampled_size.x, from_uv[1] / sheet.sampled_size.y,
                                       -from_uv * sheet.uv_from_pixel[2]);
    return add_screen_pass(graph,
                           {"resolve", {{"frame/middles.frag"}}, {{"sheet", depth}}, push_constants(sheet_from_pixel)},
                           Size(sheet.sampled_size.x, sheet.sampled_size.y), gpu::Format::r32f);
}

void Accumulation::keep_for(const Plan& plan) {
    if (!plan.has_taa) taa_ = {};
    if (!plan.converges) convergence_ = {};
    if (!plan.settings.path_tracing.enabled) paths = {};
    if (!plan.denoises) denoiser = {};
}

View Accumulation::begin_trial(const Plan& plan, const Piece& piece) {
    sample_ = 0;
    is_last_ = false;
    is_trial_ = true;
    return plain_view(plan, piece);
}

View Accumulation::begin_sample(const Plan& plan, const Piece& piece, const Bounds& bounds, std::uint32_t sample,
                                bool follows_last_frame) {
    const Settings& settings = plan.settings;
    View view = plain_view(plan, piece);
    sample_ = sample;
    is_trial_ = false;
    if (sample == 0) {
        sheets_ = sheets_for(plan, view, bounds);
        count_ = plan.lattice ? sheets_.size() : plan.samples;
        convergence_.restart();
        paths.begin(settings.samples);
    }
    paths.take_stock();
    // Only a frame that has run tells whether another is needed, so the last round of paths just presents.
    is_last_ = settings.path_tracing.enabled ? paths.progress() == 1.0f
                                             : sample + 1 == count_ || convergence_.mean_error() < settings.noise;
    if (plan.lattice) return view;

    // The samples do part of the filtering that mipmaps would.
    view.texture_bias = plan.has_taa ? std::log2(settings.render_scale) - 1.0f
                                     : std::max(-0.5f * std::log2(static_cast<float>(plan.samples)), -2.0f);
    view.jitter = jitter_of(plan, sample);
    if (plan.has_taa) taa_.aim(view, piece.size, settings.view, sample == 0 && !follows_last_frame);
    return view;
}

float Accumulation::progress(const Plan& plan) const {
    if (plan.settings.path_tracing.enabled) return paths.progress();
    return is_last_ ? 1.0f : static_cast<float>(sample_ + 1) / static_cast<float>(count_);
}

std::optional<ImageId> Accumulation::add_sample(FrameGraph& graph, const Plan& plan, const FrameInfo& frame,
                                                const View& view, const Sample& sample, bool is_shown) {
    const ImageId light = sample.light;
    const std::uint32_t taken = sample_ + 1;
    ImageId sum = light;
    float sum_to_mean = 1.0f;
    if (plan.has_taa) {
        sum = taa_.add(graph, frame, view, light, sample.gbuffer, sample.drawn);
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

std::optional<ImageId> Accumulation::add_sheet(FrameGraph& graph, const Lattice& lattice, const FrameInfo& frame,
                                               ImageId light) {
    const View& view = sheets_[sample_];
    const Vec2 sampled = view.sheet.value_or(Sheet()).sampled_size;
    const ImageId sum = graph.import_target("sum", sum_, Size(sampled.x, sampled.y), frame.color_format);
    if (sample_ == 0) graph.add_clear({{sum}});
    const std::array params{lattice.origin_in(view), glm::ivec2(view.size.width, view.size.height)};
    add_screen_pass(
        graph,
        {"resolve",
         {.shaders = {"frame/resolve.frag"}, .constants = {{"lattice_step", lattice.step()}}, .blend = gpu::Blend::add},
         {{"sheet", light}},
         push_constants(params)},
        {.colors = {sum}, .scissor = lattice.pixels_in(view)});
    return is_last_ ? std::optional(sum) : std::nullopt;
}

}  // namespace lambent
