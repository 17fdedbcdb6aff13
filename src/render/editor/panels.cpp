#include "render/editor/panels.h"

namespace lambent {

ImageId add_panels(FrameGraph& graph, Size size, std::span<const shader::PanelVertex> vertices,
                   std::span<const PanelDraw> draws) {
    const ImageId picture = graph.create_image("panels", {size, gpu::Format::rgba8});
    const gpu::BufferRange range = graph.upload(bytes_of(vertices));
    graph.add_raster("panels", {.colors = {picture}, .clears_colors = true}, {}, [=](const PassContext& pass) {
        for (const PanelDraw& draw : draws) {
            const gpu::Binding image{"image", draw.texture};
            pass.commands.bind({.shaders = {"editor/panel.vert", "editor/panel.frag"},
                                .constants = {draw.is_textured},
                                .colors = {gpu::Format::rgba8},
                                .blend = gpu::Blend::over},
                               {&image, 1});
            const std::uint64_t first = range.buffer->address + range.offset + draw.first * sizeof(vertices[0]);
            pass.commands.push_constants(
                push_constants(shader::PanelParams{first, {size.width, size.height}, draw.clip}));
            pass.commands.draw(draw.count);
        }
    });
    return picture;
}

}  // namespace lambent
