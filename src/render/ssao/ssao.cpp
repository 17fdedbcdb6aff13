#include "render/ssao/ssao.h"

#include "core/math.h"
#include "render/common/screen.h"
#include "render/ssao/records.h"

namespace lambent {

void add_ssao(const FrameContext& frame, const View& view, const Canvas& canvas, Lights& lights) {
    FrameGraph& graph = frame.graph;
    const SsaoSettings& settings = frame.settings.ssao;
    const Size half = divide_up(view.size, 2);
    const float suited = frame.bounds.empty() ? 1.0f : 0.5f * static_cast<float>(frame.bounds.radius());
    const Bytes params = push_constants(shader::SsaoParams{settings.radius > 0.0f ? settings.radius : suited,
                                                           settings.bias, settings.intensity, halton(frame.noise)});
    const Slot camera{"view", graph.upload_value(view.record())};

    const ImageId depths = add_screen_pass(graph, {"ssao", {{"ssao/depths.frag"}}, {camera, {"depth", canvas.depth}}},
                                           half, gpu::Format::r32f);
    const ImageId noisy = add_screen_pass(
        graph, {"ssao", {{"ssao/horizons.frag"}}, {camera, {"depths", depths}, {"thin", canvas.thin}}, params}, half,
        gpu::Format::rg32f);
    const ImageId smooth = add_screen_pass(graph, {"ssao", {{"ssao/blur.frag"}}, {camera, {"noisy", noisy}}, params},
                                           half, gpu::Format::rg32f);
    *std::ranges::find(lights.slots, "ambient_visibility", &Slot::name) = {
        "ambient_visibility", smooth, Mode::read, {}};
    lights.sources |= shader::source_ssao;
}

}  // namespace lambent
