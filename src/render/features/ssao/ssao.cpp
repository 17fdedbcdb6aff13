#include "render/features/ssao/ssao.h"

#include "core/math.h"
#include "render/base/screen.h"
#include "render/features/ssao/records.h"

namespace lambent {

ImageId add_ssao(FrameGraph& graph, const FrameInfo& frame, const View& view, const GBuffer& gbuffer,
                 const Bounds& scene, const SsaoSettings& settings) {
    const Size half = divide_up(view.size, 2);
    const float suited = scene.empty() ? 1.0f : 0.5f * static_cast<float>(scene.radius());
    const Bytes params = push_constants(shader::SsaoParams{settings.radius > 0.0f ? settings.radius : suited,
                                                           settings.bias, settings.intensity, halton(frame.noise)});
    const Slot camera = slot_of(graph, view);

    const ImageId depths = add_screen_pass(
        graph, {"ssao", {{"features/ssao/depths.frag"}}, {camera, {"depth", gbuffer.depth}}}, half, gpu::Format::r32f);
    const ImageId noisy = add_screen_pass(
        graph,
        {"ssao", {{"features/ssao/horizons.frag"}}, {camera, {"depths", depths}, {"thin", gbuffer.thin}}, params}, half,
        gpu::Format::rg32f);
    return add_screen_pass(graph, {"ssao", {{"features/ssao/blur.frag"}}, {camera, {"noisy", noisy}}, params}, half,
                           graph.device.capabilities().float32_blending ? gpu::Format::rg32f : gpu::Format::rg16f);
}

}  // namespace lambent
