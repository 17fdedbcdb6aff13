#include "render/features/transparency/transmission.h"

#include "render/base/blur.h"
#include "render/base/march/nearest_depths.h"
#include "render/base/screen.h"
#include "render/raster/solids.h"

namespace lambent {

ImageId add_glass_depth(FrameGraph& graph, const Rasterizer& raster, const View& view, const DrawList& glass) {
    const ImageId depth = graph.create_image("glass depth", {view.size, gpu::Format::depth32});
    add_draws(graph, raster, glass, {.depth = depth, .clears_depth = true}, depth_program("glass depth"));
    return depth;
}

Backdrop add_backdrop(FrameGraph& graph, const SceneResources& scene, const View& view, const Lighting& lighting,
                      ImageId picture, ImageId depth, const std::optional<LayerSums>& layers) {
    if (layers) {
        picture = add_screen_pass(
            graph,
            {"backdrop",
             {{"features/transparency/backdrop.frag"}, lighting.constants() + layers->constants()},
             Slots{slot_of(graph, view), {"opaque", picture}} + layers->slots + scene.geometry + lighting.slots(graph),
             push_constants(layers->params)},
            view.size, gpu::Format::rgba16f);
    }
    return {add_blurred_copy(graph, "backdrop", {{Paste{picture}}}), add_nearest_depths(graph, "backdrop", depth)};
}

void add_glass(FrameGraph& graph, const Rasterizer& raster, const DrawList& glass, ImageId glass_depth,
               const Lighting& lighting, ViewMode mode, ImageId target) {
    Program program = forward_program(graph, "glass", lighting, mode);
    program.fragment_shader = "features/transparency/glass.frag";
    program.depth = gpu::DepthTest::read;
    add_draws(graph, raster, glass, {{target}, glass_depth}, program);
}

}  // namespace lambent
