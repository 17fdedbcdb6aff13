#include "render/raster/billboards.h"

namespace lambent {

void add_billboards(FrameGraph& graph, const Rasterizer& raster, const Billboards& billboards, RenderTarget target,
                    ImageId depth, Program program) {
    using namespace shader;
    target.depth.reset();
    const Slots slots = std::exchange(program.slots, {}) + raster.scene.geometry + raster.scene.materials +
                        billboards.slots + Slots{billboards.view, {"opaque_depth", depth}};
    if (!billboards.is_lit) program.sources &= source_fog | source_height_fog | source_suns | source_sun_shadows;
    program.depth = gpu::DepthTest::off;
    program.clamps_depth = true;
    program.carried = carries_colors | carries_uv0 | carries_uv1 | carries_scale;
    program.vertex_shader = billboards.vertex_shader;
    program.constants.push_back({"is_additive", billboards.is_additive});
    if (billboards.is_additive && !program.blend) program.blend = gpu::Blend::add_color;
    graph.add_raster(program.name, target, slots, [raster, billboards, program](const PassContext& pass) {
        bind_program(pass, raster, program, billboards.state, false);
        pass.commands.push_constants(billboards.params);
        pass.commands.draw(6 * billboards.count, 0);
    });
}

}  // namespace lambent
