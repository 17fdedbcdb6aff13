#include "render/features/motion_blur/motion_blur.h"

#include "core/math.h"
#include "render/base/screen.h"
#include "render/features/motion_blur/records.h"

namespace lambent {

ImageId add_motion_blur(FrameGraph& graph, const View& view, ImageId light, const GBuffer& gbuffer, float shutter) {
    if (!view.past_clip_from_relative) return light;
    constexpr std::string_view name = "motion blur";
    const Size size = graph.size_of(light);
    const shader::View record = view.record();
    const shader::StreakParams params{DMat4(record.past_clip_from_relative) * inverse(DMat4(record.clip_from_relative)),
                                      {size.width, size.height},
                                      view.jitter,
                                      shutter};
    const ImageId streaks =
        add_screen_pass(graph,
                        {name,
                         {{"features/motion_blur/streaks.frag"}, {{"has_motion", gbuffer.has_motion}}},
                         {{"depth", gbuffer.depth}, {"thin", gbuffer.motion()}},
                         push_constants(params)},
                        size, gpu::Format::rgba16f);

    // In each tile, and then in it and its neighbours.
    ImageId longest = streaks;
    for (const glm::ivec2 square : {glm::ivec2(shader::streak_tile, 0), glm::ivec2(1, 1)}) {
        longest = add_screen_pass(
            graph, {name, {{"features/motion_blur/longest.frag"}}, {{"streaks", longest}}, push_constants(square)},
            divide_up(size, shader::streak_tile), gpu::Format::rgba16f);
    }
    return add_screen_pass(
        graph,
        {name, {{"features/motion_blur/gather.frag"}}, {{"light", light}, {"streaks", streaks}, {"longest", longest}}},
        size, graph.desc_of(light).format);
}

}  // namespace lambent
