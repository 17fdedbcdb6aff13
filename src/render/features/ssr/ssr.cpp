#include "render/features/ssr/ssr.h"

#include "render/base/blur.h"
#include "render/base/march/nearest_depths.h"
#include "render/base/screen.h"
#include "render/features/ssr/records.h"

namespace lambent {

ImageId add_ssr(FrameGraph& graph, const View& view, const SsrInputs& in, const ReflectionSettings& settings) {
    const shader::SsrParams params{marching_distance(settings, in.scene),
                                   settings.thickness,
                                   static_cast<std::uint32_t>(settings.steps),
                                   settings.intensity,
                                   settings.blur,
                                   in.shows_only_reflections ? 0.0f : 1.0f};
    return add_screen_pass(
        graph,
        {"reflections",
         {{"features/ssr/trace.frag"}},
         {slot_of(graph, view),
          {"scene", in.color},
          {"blurred", add_blurred_copy(graph, "reflections", {{Paste{in.color}}}), Mode::read, blurred_copy_sampler},
          {"nearest", add_nearest_depths(graph, "reflections", in.depth)},
          {"specular_lobes", in.specular_lobes}},
         push_constants(params)},
        view.size, graph.desc_of(in.color).format);
}

}  // namespace lambent
