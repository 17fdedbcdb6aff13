#include "render/features/ssao/ssao.h"

#include "core/math.h"
#include "render/base/screen.h"
#include "render/features/ssao/records.h"

namespace lambent {
namespace {

shader::OcclusionMap map_of(const View& view, float stride) {
    const Vec2 texels = Vec2(view.size.width, view.size.height) / stride;
    const Vec2 middle = 0.5f * texels + 0.5f - 0.5f / stride;
    const Mat4 rows = transpose(view.record().clip_from_relative);
    return {transpose(Mat4(0.5f * texels.x * rows[0] + middle.x * rows[3],
                           0.5f * texels.y * rows[1] + middle.y * rows[3], Vec4(view.forward(), 0.0f), rows[3])),
            ceil(texels), stride * view.pixel_size_at(1.0f)};
}

}  // namespace

Occlusion Ssao::add(FrameGraph& graph, const FrameInfo& frame, const View& view, ImageId depth, const Bounds& scene,
                    const AmbientLight& ambient, bool is_for_still, const SsaoSettings& settings) {
    const std::uint32_t stride = is_for_still && view.size.area() <= 512uz * 512 ? 1 : 2;  // pixels to a texel
    const std::uint32_t slices = is_for_still ? 5 * stride : 2;
    const float suited = scene.empty() ? 1.0f : 0.5f * static_cast<float>(scene.radius());
    const shader::SkyLevels sky = ambient.sky ? ambient.sky->levels : shader::SkyLevels{};
    const Bytes params = push_constants(
        shader::SsaoParams{settings.radius > 0.0f ? settings.radius : suited,
                           settings.bias,
                           settings.intensity,
                           halton(frame.noise),
                           static_cast<int>(stride),
                           slices,
                           sky.places[shader::sky_level_count / 2],
                           sky.places[shader::sky_level_count - 1],
                           {std::cos(ambient.sky_rotation), std::sin(ambient.sky_rotation)},
                           ambient.sky_scale,
                           luminance(ambient.constant + 0.5f * (ambient.hemisphere.sky + ambient.hemisphere.ground))});
    const Slot camera = slot_of(graph, view);
    const auto pass = [&](std::string_view shader, const Slots& slots) {
        return ScreenPass{"ssao", {{shader}}, slots + Slots{camera}, params};
    };
    const Size size = divide_up(view.size, stride);
    const ImageId depths =
        add_screen_pass(graph, pass("features/ssao/depths.frag", {{"depth", depth}}), size, gpu::Format::r32f);
    const ImageId noisy =
        add_screen_pass(graph,
                        pass("features/ssao/horizons.frag",
                             {{"depths", depths},
                              {"depth", depth},
                              {"sky_atlas", ambient.sky ? SlotResource(ambient.sky->atlas) : SlotResource()}}),
                        size, gpu::Format::rg32f);

    const gpu::Format format = graph.device.capabilities().float32_blending ? gpu::Format::rg32f : gpu::Format::rg16f;
    const Occlusion found{graph.import_target("ambient occlusion", images_[count_ % 2], size, format), view.origin,
                          map_of(view, static_cast<float>(stride))};
    add_screen_pass(graph, pass("features/ssao/blur.frag", {{"noisy", noisy}}),
                    {.colors = {found.image}, .clears_colors = true});
    graph.on_commit([this, found] {
        last_ = found;
        ++count_;
    });
    return found;
}

std::optional<Occlusion> Ssao::last(FrameGraph& graph) {
    if (count_ == 0) return std::nullopt;
    return Occlusion{graph.import("last ambient occlusion", images_[1 - count_ % 2]), last_.origin, last_.map};
}

}  // namespace lambent
