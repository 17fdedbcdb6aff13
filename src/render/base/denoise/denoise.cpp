#include "render/base/denoise/denoise.h"

#include <glm/gtc/matrix_transform.hpp>

#include "core/math.h"
#include "render/base/screen.h"

namespace lambent {

std::size_t Signal::tiles() const {
    return divide_up(size(), 8).area();
}

Signal create_signal(FrameGraph& graph, std::string_view name, const View& view, std::uint32_t stride,
                     std::uint32_t layers) {
    const Size size = divide_up(view.size, stride);
    return {graph.create_image(name, {{size.width, layers * size.height}, gpu::Format::rgba32u}),
            {{size.width, size.height}, stride, layers}};
}

Signal add_wavelet(FrameGraph& graph, std::string_view name, const View& view, Signal signal, const Wavelet& wavelet,
                   std::optional<ImageId> target) {
    for (int level = 0; level < wavelet.levels; ++level) {
        const ImageId blurred = target && level + 1 == wavelet.levels
                                    ? *target
                                    : graph.create_image(name, {graph.size_of(signal.image), gpu::Format::rgba32u});
        add_screen_pass(graph,
                        {name,
                         {{"base/denoise/wavelet.frag"},
                          {{"radius", wavelet.radius}, {"keeps_ratio_edges", wavelet.keeps_ratio_edges}}},
                         {slot_of(graph, view), {"source", signal.image}},
                         push_constants(shader::WaveletParams{signal.shape, 1 << level, wavelet.falloff})},
                        {.colors = {blurred}, .clears_colors = true});
        signal.image = blurred;
    }
    return signal;
}

Signal Denoiser::create(FrameGraph& graph, const FrameInfo& frame, std::string_view name, const View& view,
                        std::uint32_t layers) {
    return create_signal(graph, name, view, frame.in_motion ? 2 : 1, layers);
}

ImageId Denoiser::add_reprojection(FrameGraph& graph, const FrameInfo& frame, std::string_view name, const View& view,
                                   const GBuffer& gbuffer, const Signal& signal, const Smoothing& smoothing) {
    const Size size = graph.desc_of(signal.image).size;
    Kept<gpu::Image>& past = means_[1 - frames_ % 2];
    const bool continues =
        view_ && !frame.is_camera_cut && update_ + 1 >= frame.update && past.resource->desc.size == size;
    const View before = continues ? view_.value_or(view) : view;
    const Vec3 moved(view.origin - before.origin);
    const shader::ReprojectParams params{translate(before.record().clip_from_relative, moved),
                                         {before.forward(), dot(before.forward(), moved)},
                                         signal.shape,
                                         continues && smoothing.is_light ? frame.exposure / exposure_ : 1.0f,
                                         continues ? smoothing.memory : 1.0f,
                                         smoothing.tolerance};
    const ImageId mean = graph.import_target(name, means_[frames_ % 2], size, gpu::Format::rgba32u);
    add_screen_pass(graph,
                    {name,
                     {{"base/denoise/reproject.frag"}, {{"has_motion", gbuffer.has_motion}}},
                     {{"view", graph.upload_value(view.record())},
                      {"fresh", signal.image},
                      {"past", continues ? graph.import(name, past) : signal.image},
                      {"thin", gbuffer.motion()}},
                     push_constants(params)},
                    {.colors = {mean}, .clears_colors = true});
    graph.on_commit([this, view, exposure = frame.exposure, update = frame.update] {
        view_ = view;
        exposure_ = exposure;
        update_ = update;
        ++frames_;
    });
    return mean;
}

Signal Denoiser::add(FrameGraph& graph, const FrameInfo& frame, std::string_view name, const View& view,
                     const GBuffer& gbuffer, Signal signal, const Smoothing& smoothing) {
    if (frame.in_motion) signal.image = add_reprojection(graph, frame, name, view, gbuffer, signal, smoothing);
    return add_wavelet(graph, name, view, signal,
                       {frame.in_motion     ? smoothing.levels
                        : frame.is_denoised ? 0
                                            : smoothing.still_levels});
}

}  // namespace lambent
