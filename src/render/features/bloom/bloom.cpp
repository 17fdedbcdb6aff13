// A mean of ever wider blurs (Jimenez 2014). It has no threshold, so it keeps energy, and nothing flickers across one.
#include "render/features/bloom/bloom.h"

#include "core/math.h"
#include "render/base/screen.h"
#include "render/features/bloom/records.h"

namespace lambent {

Glow add_bloom(FrameGraph& graph, ImageId light, const Vec4& region, const BloomSettings& settings) {
    const auto resampling = [&](ImageId source, float step, float texels, float share) {
        const Size size = graph.desc_of(source).size;
        return ScreenPass{"bloom",
                          {.shaders = {"features/bloom/resample.frag"},
                           .constants = {{"taps", texels > 0.0f ? 4u : 1u}},
                           .blend = share < 1.0f ? gpu::Blend::over : gpu::Blend::none},
                          {{"source", source, Mode::read, {}}},
                          push_constants(shader::BloomParams{step / Vec2(size.width, size.height),
                                                             texels / Vec2(size.width, size.height), share})};
    };
    // The coarsest level has about the same number of rows at any resolution, so the glow has the same width.
    std::vector levels{light};
    for (Size size = graph.desc_of(light).size; levels.size() < 3 || size.height > 12;) {
        size = divide_up(size, 2);
        // The largest step is a box, which takes one tap.
        levels.push_back(add_screen_pass(graph,
                                         resampling(levels.back(), 2.0f, levels.size() == 1 ? 0.0f : 0.75f, 1.0f), size,
                                         gpu::Format::rgba16f));
    }
    for (; levels.size() > 3; levels.pop_back())
        add_screen_pass(graph, resampling(levels.back(), 0.5f, 0.75f, settings.spread), {{levels[levels.size() - 2]}});
    const Vec2 pixels(graph.size_of(light).width, graph.size_of(light).height);
    const Vec2 extent = pixels / (4.0f * ceil(pixels / 4.0f));
    return {levels.back(), {settings.intensity, region * Vec4(extent, extent)}};
}

}  // namespace lambent
