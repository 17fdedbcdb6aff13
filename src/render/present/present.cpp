#include "render/present/present.h"

#include "core/math.h"
#include "render/bloom/bloom.h"
#include "render/common/screen.h"
#include "render/present/records.h"

namespace lambent {
namespace {

Vec3 decode(const Vec3& color, Encoding encoding) {
    if (encoding == Encoding::gamma22) return pow(color, Vec3(2.2f));
    return {linear_from_srgb(color.r), linear_from_srgb(color.g), linear_from_srgb(color.b)};
}

}  // namespace

void add_to_sum(FrameGraph& graph, ImageId sample, float weight, ImageId sum, bool is_first) {
    add_screen_pass(graph,
                    {"accumulate",
                     {.shaders = {"present/linear.frag"}, .blend = gpu::Blend::add},
                     {{"source", sample}, {"bloom", sample}, {"overlay", sample}},
                     push_constants(shader::PresentParams{Vec4(0.0f), weight})},
                    {.colors = {sum}, .clears_colors = is_first});
}

ImageId add_widening(FrameGraph& graph, ImageId light, float weight) {
    return add_screen_pass(graph,
                           {"widen",
                            {{"present/linear.frag"}},
                            {{"source", light}, {"bloom", light}, {"overlay", light}},
                            push_constants(shader::PresentParams{Vec4(0.0f), weight})},
                           graph.desc_of(light).size, gpu::Format::rgba32f);
}

ImageId add_presentation(FrameGraph& graph, ImageId light, const Glare& glare, std::optional<ImageId> overlay,
                         const Settings& settings, Size size, Output output) {
    const bool is_linear = output == Output::linear;
    const bool is_pq = settings.encoding == Encoding::pq;
    const BackgroundSettings& background = settings.background;
    shader::PresentParams params{.weight = 1.0f,
                                 .least_alpha = background.mode == BackgroundMode::sky ? 1.0f : 0.0f,
                                 .bloom = settings.bloom.intensity,
                                 .paper_white = settings.hdr10.paper_white,
                                 .peak = settings.hdr10.peak};
    if (background.mode == BackgroundMode::color)
        params.background = {is_linear || is_pq ? decode(background.color, settings.encoding) : background.color, 1.0f};

    const Size drawn = graph.desc_of(light).size;
    const Vec2 from(drawn.width, drawn.height);
    const Vec2 to(size.width, size.height);
    const float scale = std::min(to.x / from.x, to.y / from.y);
    params.size = round(from * (settings.fixed_resolution.integer && scale > 1.0f ? std::floor(scale) : scale));
    params.corner = floor(0.5f * (to - params.size));
    const Vec2 spread(graph.desc_of(glare.light).size.width, graph.desc_of(glare.light).size.height);
    const Vec2 extent = spread / (4.0f * ceil(spread / 4.0f));
    params.bloom_region = glare.region * Vec4(extent, extent);
    const Filter filter = drawn == size ? Filter::nearest : settings.fixed_resolution.filter;

    gpu::PipelineDesc pipeline{{is_linear ? "present/linear.frag"
                                : is_pq   ? "present/hdr10.frag"
                                          : "present/display.frag"},
                               {0, 0, drawn != size, settings.bloom.enabled, overlay.has_value()}};
    if (!is_linear) {
        pipeline.constants[0] = std::to_underlying(settings.tonemap);
        pipeline.constants[1] = std::to_underlying(settings.encoding);
    }
    const Slots slots{{"source", light, Mode::read, {filter, filter}},
                      {"overlay", overlay.value_or(light)},
                      settings.bloom.enabled
                          ? Slot{"bloom", add_bloom(graph, glare.light, settings.bloom), Mode::read, {}}
                          : Slot{"bloom", light}};
    return add_screen_pass(graph, {"present", pipeline, slots, push_constants(params)}, size,
                           is_linear ? gpu::Format::rgba32f
                           : is_pq   ? gpu::Format::rgba16
                                     : gpu::Format::rgba8);
}

}  // namespace lambent
