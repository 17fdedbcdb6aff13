#include "render/ssr/ssr.h"

#include "core/math.h"
#include "render/common/blur.h"
#include "render/common/screen.h"
#include "render/ssr/records.h"

namespace lambent {

ImageId add_nearest_depths(FrameGraph& graph, std::string_view name, ImageId depth) {
    constexpr std::uint32_t coarsest = 1 << (shader::nearest_level_count - 1);
    const Size size = graph.desc_of(depth).size;
    const gpu::ImageDesc desc{{coarsest * divide_up(size.width, coarsest), coarsest * divide_up(size.height, coarsest)},
                              gpu::Format::r32f,
                              shader::nearest_level_count};
    const ImageId pyramid = graph.create_image("nearest depths", desc);
    for (std::uint32_t level = 0; level < desc.levels; ++level) {
        const Slot source =
            level ? Slot{"source", pyramid, Mode::read, gpu::nearest_sampler, level - 1} : Slot{"source", depth};
        graph.add_compute({.name = name,
                           .pipeline = {{"ssr/nearest.comp"}, {level ? 2u : 1u}},
                           .slots = {source, {"target", pyramid, level ? Mode::modify : Mode::write, {}, level}},
                           .groups = divide_up(desc.size_of(level), 8).area()});
    }
    return pyramid;
}

float marching_distance(const FrameContext& frame) {
    if (frame.settings.reflections.distance > 0.0f) return frame.settings.reflections.distance;
    return frame.bounds.empty() ? 1.0f : 2.5f * static_cast<float>(frame.bounds.radius());
}

ImageId add_ssr(const FrameContext& frame, const View& view, const Canvas& canvas) {
    FrameGraph& graph = frame.graph;
    const ReflectionSettings& settings = frame.settings.reflections;
    const shader::SsrParams params{
        marching_distance(frame), settings.thickness, static_cast<std::uint32_t>(settings.steps),
        settings.intensity,       settings.blur,      mode_of(frame, view) == ViewMode::reflections ? 0.0f : 1.0f};
    Slot blurred = add_blurred_copy(graph, "reflections", {{Paste{canvas.color}}});
    blurred.name = "blurred";
    return add_screen_pass(graph,
                           {"reflections",
                            {{"ssr/trace.frag"}},
                            {{"view", graph.upload_value(view.record())},
                             {"scene", canvas.color},
                             blurred,
                             {"nearest", add_nearest_depths(graph, "reflections", canvas.depth)},
                             {"reflectors", canvas.reflectors}},
                            push_constants(params)},
                           view.size, frame.color_format);
}

}  // namespace lambent
