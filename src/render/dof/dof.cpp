#include "render/dof/dof.h"

#include "core/math.h"
#include "render/common/screen.h"
#include "render/dof/records.h"

namespace lambent {

float focus_of(const FrameContext& frame, const View& view) {
    const float given = frame.settings.depth_of_field.focus_distance;
    const auto [least, greatest] = view.depths_of(frame.bounds);
    return given > 0.0f ? given : std::max(static_cast<float>(0.5 * (least + greatest)), 1e-6f);
}

ImageId add_depth_of_field(const FrameContext& frame, const View& view, ImageId light, ImageId depth, bool is_still) {
    FrameGraph& graph = frame.graph;
    const DepthOfFieldSettings& lens = frame.settings.depth_of_field;
    const Size size = graph.desc_of(light).size;
    const Size half = divide_up(size, 2);
    const Size tiles = divide_up(half, shader::dof_tile);

    const float focus = focus_of(frame, view);
    const float texel =
        2.0f * view.pixel_size_at(focus) * static_cast<float>(view.size.height) / static_cast<float>(size.height);
    const Bytes params = push_constants(shader::DofParams{
        focus, 0.5f * lens.aperture / texel,
        std::max(widest_blur * static_cast<float>(half.height) / view.region.w, 8.0f), is_still ? 1024u : 49u});
    const auto pass = [&](std::string_view shader, const Slots& slots) {
        return ScreenPass{"depth of field",
                          {{shader}},
                          slots + Slots{{"view", graph.upload_value(view.record())}, {"depth", depth}},
                          params};
    };

    const ImageId halved =
        add_screen_pass(graph, pass("dof/halve.frag", {{"light", light}}), half, gpu::Format::rgba32u);
    const ImageId widest =
        add_screen_pass(graph, pass("dof/tiles.frag", {{"halved", halved}}), tiles, gpu::Format::r32f);
    const ImageId reaches =
        add_screen_pass(graph, pass("dof/reach.frag", {{"tiles", widest}}), tiles, gpu::Format::r32f);
    const ImageId blurred = graph.create_image("blurred", {half, gpu::Format::rgba16f});
    const ImageId shares = graph.create_image("shares", {half, gpu::Format::rg32f});
    add_screen_pass(graph, pass("dof/gather.frag", {{"halved", halved}, {"reaches", reaches}}),
                    {.colors = {blurred, shares}, .clears_colors = true});
    return add_screen_pass(
        graph,
        pass("dof/combine.frag",
             {{"light", light}, {"blurred", blurred, Mode::read, {}}, {"shares", shares, Mode::read, {}}}),
        size, frame.color_format);
}

}  // namespace lambent
