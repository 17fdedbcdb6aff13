#include "render/present/present.h"

#include "core/math.h"
#include "render/present/records.h"

namespace lambent {
namespace {

void add_screen_pass(FrameGraph& graph, std::string_view name, gpu::PipelineDesc pipeline, ImageId source,
                     ImageId target, bool clears, const shader::PresentParams& params) {
    pipeline.shaders[0] = "present/screen.vert";
    pipeline.color = graph.desc_of(target).format;
    graph.add_raster(name, {.color = target, .clears_color = clears}, {{"source", source}},
                     [=](const PassContext& pass) {
                         pass.bind(pipeline);
                         pass.commands.push_constants(push_constants(params));
                         pass.commands.draw(3);
                     });
}

Vec3 decode(const Vec3& color, Encoding encoding) {
    if (encoding == Encoding::gamma22) return pow(color, Vec3(2.2f));
    return {linear_from_srgb(color.r), linear_from_srgb(color.g), linear_from_srgb(color.b)};
}

}  // namespace

void add_to_sum(FrameGraph& graph, ImageId sample, ImageId sum, bool is_first) {
    add_screen_pass(graph, "accumulate", {.shaders = {"", "present/linear.frag"}, .blend = gpu::Blend::add}, sample,
                    sum, is_first, {Vec4(0.0f), 1.0f});
}

ImageId add_presentation(FrameGraph& graph, ImageId light, float weight, const Settings& settings, Output output) {
    const bool is_linear = output == Output::linear;
    const BackgroundSettings& background = settings.background;
    shader::PresentParams params{Vec4(0.0f), weight, background.mode == BackgroundMode::sky ? 1.0f : 0.0f};
    if (background.mode == BackgroundMode::color)
        params.background = {is_linear ? decode(background.color, settings.encoding) : background.color, 1.0f};

    const gpu::PipelineDesc display{
        {"", "present/display.frag"},
        {static_cast<std::uint32_t>(settings.tonemap), static_cast<std::uint32_t>(settings.encoding)}};
    const ImageId picture = graph.create_image(
        "picture", {graph.desc_of(light).size, is_linear ? gpu::Format::rgba32f : gpu::Format::rgba8});
    add_screen_pass(graph, "present", is_linear ? gpu::PipelineDesc{{"", "present/linear.frag"}} : display, light,
                    picture, true, params);
    return picture;
}

}  // namespace lambent
