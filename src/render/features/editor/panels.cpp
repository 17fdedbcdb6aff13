#include "render/features/editor/panels.h"

namespace lambent {

void add_panels(FrameGraph& graph, ImageId picture, const gpu::Rect& area,
                std::span<const shader::PanelVertex> vertices, std::vector<PanelDraw> draws) {
    const Size size = graph.desc_of(picture).size;
    const gpu::BufferRange range = graph.upload(bytes_of(vertices));
    const auto record = [size, range, draws = std::move(draws)](const PassContext& pass) {
        for (std::uint32_t first = 0; const PanelDraw& draw : draws) {
            pass.bind({.shaders = {"features/editor/panel.vert", "features/editor/panel.frag"},
                       .constants = {{"is_textured", draw.is_textured}},
                       .blend = gpu::Blend::over},
                      {{"image", draw.texture}, {"vertices", range}});
            pass.commands.set_state({});
            pass.commands.push_constants(push_constants(shader::PanelParams{{size.width, size.height}, draw.clip}));
            pass.commands.draw(draw.count, std::exchange(first, first + draw.count));
        }
    };
    graph.add_raster("panels", {.colors = {picture}, .clears_colors = area.size == size, .scissor = area}, {}, record);
}

}  // namespace lambent
