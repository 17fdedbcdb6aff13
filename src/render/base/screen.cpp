#include "render/base/screen.h"

#include <algorithm>

#include "core/math.h"
#include "gpu/spirv/screen_compute.h"

namespace lambent {
namespace {

// It must replace every pixel of its targets, whatever they held.
bool runs_as_compute(const FrameGraph& graph, const ScreenPass& pass, const RenderTarget& target) {
    const bool fills_target = target.clears_colors && !target.depth && !target.area && !target.scissor &&
                              pass.pipeline.blend == gpu::Blend::none;
    return fills_target && !pass.pipeline.code && std::ranges::all_of(target.colors, [&](ImageId image) {
               return graph.device.runs_as_compute(pass.pipeline.shaders[0], graph.desc_of(image).format);
           });
}

void add_as_compute(FrameGraph& graph, ScreenPass pass, const RenderTarget& target) {
    constexpr std::string_view outputs[] = {"output0", "output1", "output2", "output3"};
    for (const auto& [name, image] : std::views::zip(outputs, target.colors))
        pass.slots.push_back({name, image, Mode::write, gpu::nearest_sampler, 0});
    pass.pipeline.as_compute = true;
    const Size groups = divide_up(graph.size_of(target.colors[0]), gpu::spirv::screen_group_side);
    graph.add_compute(
        pass.name, gpu::Queue::graphics, std::move(pass.slots),
        [pipeline = std::move(pass.pipeline), params = std::move(pass.params), groups](const PassContext& context) {
            context.bind(pipeline);
            context.commands.push_constants(params);
            context.commands.dispatch({groups.width, groups.height, 1});
        });
}

}  // namespace

void add_screen_pass(FrameGraph& graph, ScreenPass pass, const RenderTarget& target) {
    if (runs_as_compute(graph, pass, target)) return add_as_compute(graph, std::move(pass), target);
    pass.pipeline.shaders = {"base/screen.vert", pass.pipeline.shaders[0]};
    const gpu::DepthTest test = target.depth ? gpu::DepthTest::read : gpu::DepthTest::off;
    graph.add_raster(
        pass.name, target, std::move(pass.slots),
        [pipeline = std::move(pass.pipeline), params = std::move(pass.params), test](const PassContext& context) {
            context.bind(pipeline);
            context.commands.push_constants(params);
            context.commands.set_state({test});
            context.commands.draw(3, 0);
        });
}

ImageId add_screen_pass(FrameGraph& graph, ScreenPass pass, Size size, gpu::Format format) {
    const ImageId image = graph.create_image(pass.name, {size, format});
    add_screen_pass(graph, std::move(pass), {.colors = {image}, .clears_colors = true});
    return image;
}

ImageId add_scaled_copy(FrameGraph& graph, ImageId image, float weight, std::optional<gpu::Format> format) {
    return add_screen_pass(graph, {"copy", {{"base/scale.frag"}}, {{"source", image}}, push_constants(weight)},
                           graph.size_of(image), format.value_or(graph.precise_format()));
}

void add_kept_copy(FrameGraph& graph, ImageId image, Kept<gpu::Image>& kept) {
    const ImageId target = graph.import_target("kept", kept, graph.size_of(image), graph.desc_of(image).format);
    graph.add_copy("keep", gpu::Queue::graphics, {{"", image}, {"", target, Mode::write}},
                   [=](const PassContext& pass) { pass.commands.copy(pass[image], pass[target]); });
}

void add_over(FrameGraph& graph, ImageId image, ImageId target) {
    add_screen_pass(graph,
                    {"composite",
                     {.shaders = {"base/scale.frag"}, .blend = gpu::Blend::over},
                     {{"source", image}},
                     push_constants(1.0f)},
                    {{target}});
}

void add_to_sum(FrameGraph& graph, ImageId image, float weight, ImageId sum, bool is_first) {
    const gpu::ImageDesc desc{graph.size_of(sum), graph.desc_of(sum).format};
    const gpu::Capabilities& device = graph.device.capabilities();
    if (is_first || (device.float32_blending && !device.prefers_compute())) {
        const gpu::PipelineDesc pipeline{.shaders = {"base/scale.frag"},
                                         .blend = is_first ? gpu::Blend::none : gpu::Blend::add};
        return add_screen_pass(graph, {"accumulate", pipeline, {{"source", image}}, push_constants(weight)},
                               {.colors = {sum}, .clears_colors = is_first});
    }
    const ImageId before = graph.create_image("sum so far", desc);
    graph.add_copy("accumulate", gpu::Queue::graphics, {{"", sum}, {"", before, Mode::write}},
                   [=](const PassContext& pass) { pass.commands.copy(pass[sum], pass[before]); });
    add_screen_pass(
        graph, {"accumulate", {{"base/add.frag"}}, {{"source", image}, {"before", before}}, push_constants(weight)},
        {.colors = {sum}, .clears_colors = true});
}

}  // namespace lambent
