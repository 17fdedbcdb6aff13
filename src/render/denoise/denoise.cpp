#include "render/denoise/denoise.h"

#include <glm/gtc/matrix_transform.hpp>

#include "core/math.h"
#include "render/common/screen.h"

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

Signal Denoiser::create(const FrameContext& frame, std::string_view name, const View& view, std::uint32_t layers) {
    return create_signal(frame.graph, name, view, frame.in_motion ? 2 : 1, layers);
}

ImageId Denoiser::add_reprojection(const FrameContext& frame, std::string_view name, const View& view,
                                   const Canvas& canvas, const Signal& signal, const Smoothing& smoothing) {
    FrameGraph& graph = frame.graph;
    const Size size = graph.desc_of(signal.image).size;
    Kept<gpu::Image>& past = means_[1 - frames_ % 2];
    const bool continues =
        view_ && !frame.is_cut && sync_count_ + 1 >= frame.scene.sync_count() && past.resource->desc.size == size;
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
                     {{"denoise/reproject.frag"}, {shows_motion(frame, view)}},
                     {{"view", graph.upload_value(view.record())},
                      {"fresh", signal.image},
                      {"past", continues ? graph.import(name, past) : signal.image},
                      shows_motion(frame, view) ? Slot{"thin", canvas.thin} : Slot{"thin", frame.blanks.color}},
                     push_constants(params)},
                    {.colors = {mean}, .clears_colors = true});
    graph.on_commit([this, view, exposure = frame.exposure, sync_count = frame.scene.sync_count()] {
        view_ = view;
        exposure_ = exposure;
        sync_count_ = sync_count;
        ++frames_;
    });
    return mean;
}

Signal Denoiser::add(const FrameContext& frame, std::string_view name, const View& view, const Canvas& canvas,
                     Signal signal, const Smoothing& smoothing) {
    FrameGraph& graph = frame.graph;
    if (frame.in_motion) signal.image = add_reprojection(frame, name, view, canvas, signal, smoothing);
    for (int level = 0; level < (frame.in_motion ? smoothing.levels : smoothing.still_levels); ++level) {
        signal.image = add_screen_pass(graph,
                                       {name,
                                        {{"denoise/wavelet.frag"}},
                                        {{"view", graph.upload_value(view.record())}, {"source", signal.image}},
                                        push_constants(shader::WaveletParams{signal.shape, 1 << level})},
                                       graph.desc_of(signal.image).size, gpu::Format::rgba32u);
    }
    return signal;
}

}  // namespace lambent
