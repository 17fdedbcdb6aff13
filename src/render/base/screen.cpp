#include "render/base/screen.h"

namespace lambent {

void add_screen_pass(FrameGraph& graph, ScreenPass pass, const RenderTarget& target) {
    pass.pipeline.shaders = {"base/screen.vert", pass.pipeline.shaders[0]};
    const gpu::DepthTest test = target.depth ? gpu::DepthTest::read : gpu::DepthTest::off;
    graph.add_raster(
        pass.name, target, std::move(pass.slots),
        [pipeline = std::move(pass.pipeline), params = std::move(pass.params), test](const PassContext& context) {
            context.bind(pipeline);
            context.commands.push_constants(params);
            context.commands.set_state({test});
            context.commands.draw(3);
        });
}

ImageId add_screen_pass(FrameGraph& graph, ScreenPass pass, Size size, gpu::Format format) {
    const ImageId image = graph.create_image(pass.name, {size, format});
    add_screen_pass(graph, std::move(pass), {.colors = {image}, .clears_colors = true});
    return image;
}

ImageId add_scaled_copy(FrameGraph& graph, ImageId image, float weight) {
    return add_screen_pass(graph, {"copy", {{"base/scale.frag"}}, {{"source", image}}, push_constants(weight)},
                           graph.size_of(image), gpu::Format::rgba32f);
}

void add_to_sum(FrameGraph& graph, ImageId image, float weight, ImageId sum, bool is_first) {
    add_screen_pass(graph,
                    {"accumulate",
                     {.shaders = {"base/scale.frag"}, .blend = gpu::Blend::add},
                     {{"source", image}},
                     push_constants(weight)},
                    {.colors = {sum}, .clears_colors = is_first});
}

}  // namespace lambent
