// The editor's panels, as coloured and textured triangles.
#pragma once

#include "graph/frame_graph.h"
#include "render/editor/records.h"

namespace lambent {

struct PanelDraw {
    gpu::ImageView texture;
    bool is_textured = false;  // whether any of its vertices takes that
    Vec4 clip{0.0f};
    std::uint32_t first = 0;
    std::uint32_t count = 0;

    bool operator==(const PanelDraw& other) const {
        return texture.image == other.texture.image && clip == other.clip && count == other.count;
    }
};

ImageId add_panels(FrameGraph& graph, Size size, std::span<const shader::PanelVertex> vertices,
                   std::span<const PanelDraw> draws);

}  // namespace lambent
