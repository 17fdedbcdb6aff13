// The editor's panels, as coloured and textured triangles.
#pragma once

#include "graph/frame_graph.h"
#include "render/features/editor/records.h"

namespace lambent {

struct PanelDraw {
    gpu::ImageView texture;
    bool is_textured = false;  // whether any of its vertices takes that
    Vec4 clip{0.0f};
    std::uint32_t count = 0;  // of the vertices that follow the last draw's
};

// Draws over one area of the picture, and leaves the rest.
void add_panels(FrameGraph& graph, ImageId picture, const gpu::Rect& area,
                std::span<const shader::PanelVertex> vertices, std::vector<PanelDraw> draws);

}  // namespace lambent
