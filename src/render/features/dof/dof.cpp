#include "render/features/dof/dof.h"

#include "core/math.h"
#include "render/base/screen.h"
#include "render/features/dof/records.h"

namespace lambent {

float focus_of(const DepthOfFieldSettings& settings, const View& view, const Bounds& scene) {
    const float given = settings.focus_distance;
    const auto [least, greatest] = view.depths_of(scene);
    return given > 0.0f ? given : std::max(static_cast<float>(0.5 * (least + greatest)), 1e-6f);
}

ImageId add_depth_of_field(FrameGraph& graph, const FrameInfo& frame, const View& view, ImageId light, ImageId depth,
                           const Bounds& scene, const DepthOfFieldSettings& settings) {
    const Size size = graph.desc_of(light).size;
    const Size half = divide_up(size, 2);
    const Size tiles = divide_up(half, shader::dof_tile);

    const float focus = focus_of(settings, view, scene);
    const float texel =
        2.0f * view.pixel_size_at(focus) * static_cast<float>(view.size.height) / static_cast<float>(size.height);
    const Bytes params = push_constants(shader::DofParams{
        focus, 0.5f * settings.aperture / texel,
        std::max(widest_blur * static_cast<float>(half.height) / view.region.w, 8.0f), frame.in_motion ? 49u : 1024u});
    const auto pass = [&](std::string_view shader, const Slots& slots) {
        return ScreenPass{
            "depth of field", {{shader}}, slots + shared(Slots{slot_of(graph, view), {"depth", depth}}), params};
    };

    const ImageId halved =
        add_screen_pass(graph, pass("features/dof/halve.frag", {{"light", light}}), half, gpu::Format::rgba32u);
    const ImageId widest =
        add_screen_pass(graph, pass("features/dof/tiles.frag", {{"halved", halved}}), tiles, gpu::Format::r32f);
    const ImageId reaches =
        add_screen_pass(graph, pass("features/dof/reach.frag", {{"tiles", widest}}), tiles, gpu::Format::r32f);
    const ImageId blurred = graph.create_image("blurred", {half, gpu::Format::rgba16f});
    const ImageId shares = graph.create_image("shares", {half, gpu::Format::rg16f});
    add_screen_pass(graph, pass("features/dof/gather.frag", {{"halved", halved}, {"reaches", reaches}}),
                    {.colors = {blurred, shares}, .clears_colors = true});
    return add_screen_pass(
        graph,
        pass("features/dof/combine.frag",
             {{"light", light}, {"blurred", blurred, Mode::read, {}}, {"shares", shares, Mode::read, {}}}),
        size, frame.color_format);
}

}  // namespace lambent
