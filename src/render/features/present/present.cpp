#include "render/features/present/present.h"

#include "core/math.h"
#include "render/base/screen.h"
#include "render/features/present/records.h"

namespace lambent {

Vec3 color_of(const BackgroundSettings& background, Encoding encoding) {
    const Vec3& color = background.color;
    if (encoding == Encoding::gamma22) return pow(color, Vec3(2.2f));
    return {linear_from_srgb(color.r), linear_from_srgb(color.g), linear_from_srgb(color.b)};
}

std::pair<Vec2, Vec2> placement_of(Size drawn, Size picture, const FixedResolutionSettings& scaling) {
    const Vec2 from(drawn.width, drawn.height);
    const Vec2 to(picture.width, picture.height);
    const float scale = std::min(to.x / from.x, to.y / from.y);
    const Vec2 size = round(from * (scaling.integer && scale > 1.0f ? std::floor(scale) : scale));
    return {floor(0.5f * (to - size)), size};
}

ImageId add_presentation(FrameGraph& graph, const PostImage& image, std::optional<ImageId> overlay,
                         const Presentation& settings) {
    const bool is_linear = settings.output == Output::linear;
    const bool is_pq = settings.encoding == Encoding::pq;
    const BackgroundSettings& background = settings.background;
    shader::PresentParams params{.least_alpha = background.mode == BackgroundMode::sky ? 1.0f : 0.0f,
                                 .paper_white = settings.hdr10.paper_white,
                                 .peak = settings.hdr10.peak};
    if (background.mode == BackgroundMode::color) params.background = {color_of(background, settings.encoding), 1.0f};
    const Size drawn = graph.size_of(image.light);
    const Size size = settings.size;
    std::tie(params.corner, params.size) = placement_of(drawn, size, settings.scaling);

    gpu::PipelineDesc pipeline{
        {is_linear ? "features/present/linear.frag"
         : is_pq   ? "features/present/hdr10.frag"
                   : "features/present/display.frag"},
        image.constants() + gpu::Constants{{"is_scaled", drawn != size}, {"has_overlay", overlay.has_value()}}};
    if (!is_linear)
        pipeline.constants.push_back(
            {"tonemap", static_cast<std::uint32_t>(image.is_tone_mapped ? Tonemap::none : settings.tonemap)});
    if (!is_linear && !is_pq) pipeline.constants.push_back({"encoding", static_cast<std::uint32_t>(settings.encoding)});
    const Slots slots =
        image.slots(graph, drawn == size ? Filter::nearest : settings.scaling.filter) + Slots{{"overlay", overlay}};
    return add_screen_pass(graph, {"present", pipeline, slots, push_constants(params)}, size,
                           is_linear                     ? gpu::Format::rgba32f
                           : is_pq || settings.is_16_bit ? gpu::Format::rgba16
                                                         : gpu::Format::rgba8);
}

}  // namespace lambent
