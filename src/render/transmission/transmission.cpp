#include "render/transmission/transmission.h"

#include "render/common/blur.h"
#include "render/common/screen.h"
#include "render/fog/fog.h"
#include "render/forward/forward.h"
#include "render/present/present.h"
#include "render/ssr/ssr.h"

namespace lambent {

ImageId add_glass_depth(const FrameContext& frame, const View& view, const DrawList& glass) {
    const ImageId depth = frame.graph.create_image("glass depth", {view.size, gpu::Format::depth32});
    add_draws(frame, glass, {.depth = depth, .clears_depth = true}, depth_program(frame, "glass depth"));
    return depth;
}

Lights with_backdrop(const FrameContext& frame, const View& view, Lights lights, const Canvas& canvas,
                     const std::optional<LayerSums>& layers) {
    FrameGraph& graph = frame.graph;
    ImageId picture = canvas.color;
    // The canvas itself gets this fog only once it has its sky.
    if (frame.settings.height_fog.enabled) {
        picture = add_widening(graph, picture, 1.0f);
        add_height_fog(frame, view, lights, picture, canvas.depth);
    }
    if (layers) {
        const Slots own{{"view", graph.upload_value(view.record())}, {"opaque", picture}};
        picture =
            add_screen_pass(graph,
                            {"backdrop",
                             {{"transmission/backdrop.frag"}, {0, 0, 0, 0, lights.sources, 0, 0, layers->variant}},
                             own + layers->slots + frame.slots.geometry + frame.slots.materials + lights.slots},
                            view.size, gpu::Format::rgba16f);
    }
    lights.slots = Slots{add_blurred_copy(graph, "backdrop", {{Paste{picture}}}),
                         {"backdrop_depths", add_nearest_depths(graph, "backdrop", canvas.depth)}} +
                   lights.slots;
    lights.sources |= shader::source_backdrop;
    return lights;
}

Lights with_traced_glass(Lights lights, const Canvas& canvas, const Signal& signal) {
    lights.slots = Slots{{"glass_signal", signal.image}, {"backdrop_depths", canvas.depth}} + lights.slots;
    lights.sources |= shader::source_glass_rays;
    return lights;
}

void add_glass(const FrameContext& frame, const View& view, const Lights& lights, const DrawList& glass,
               ImageId glass_depth, const Canvas& canvas) {
    Program program = forward_program(frame, "glass", view, lights);
    program.fragment_shader = "transmission/glass.frag";
    program.depth = gpu::DepthTest::read;
    add_draws(frame, glass, {{canvas.color}, glass_depth}, program);
}

}  // namespace lambent
