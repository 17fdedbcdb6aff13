// Quads that face the eye, and fade out as they near a surface. They go through the passes of transparent meshes.
#pragma once

#include "render/base/view/view.h"
#include "render/raster/program.h"

namespace lambent {

struct Billboards {
    DrawState state;  // of their material
    Bounds bounds;
    std::string_view vertex_shader;  // it makes two triangles for each
    Slots slots;
    Bytes params;
    std::uint32_t count = 0;
    Slot view;
    bool is_additive = false;
    bool is_lit = true;
};

// They read the opaque depth, and are not tested against it. The program must have no slot for that.
void add_billboards(FrameGraph& graph, const Rasterizer& raster, const Billboards& billboards, RenderTarget target,
                    ImageId depth, Program program);

}  // namespace lambent
